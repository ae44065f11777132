"""The routes. They are the page's own, and are not offered to programs."""

import time
from collections.abc import Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from kdscore.language import ENGLISH, languages, speaking, tr
from kdscore.model.errors import InputError
from kdscore.output.png import as_png
from kdscore.output.svg import score_sheet
from kdscore.phone import pages
from kdscore.phone.actions import ACTIONS
from kdscore.phone.guards import HEADERS, MOST_BYTES
from kdscore.phone.table import StaleError, Table


def make_app(table: Table, language: str | None = None) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES)
    pages.set_up_templates(app)
    _answer_errors(app)
    answer = app.wsgi_app

    def in_its_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        wanted = (name.split("-")[0].lower() for name in Request(environ).accept_languages.values())
        with speaking(language or next((each for each in wanted if each in languages()), ENGLISH)):
            return answer(environ, start)

    app.wsgi_app = in_its_language  # type: ignore[method-assign, assignment]

    def show(page: pages.Page) -> ResponseReturnValue:
        """A phone asks every second, with the version that it has. That is not use."""
        with table.lock:
            if "X-Version" not in request.headers:
                table.last_used = time.monotonic()
                table.name_the_colours()
                table.visitors.put((request.remote_addr or "", request.user_agent.string))
            elif request.headers["X-Version"] == str(table.version):
                return "", 204
            return page(table)

    for path, page in pages.PAGES.items():
        app.add_url_rule(path, page.__name__, partial(show, page))

    @app.post("/do/<name>")
    def do(name: str) -> ResponseReturnValue:
        action, game = ACTIONS.get(name) or abort(404), request.form["game"]
        table.last_used = time.monotonic()
        with table.changing():
            if game != table.game_id:
                raise StaleError
            following = action(table)
        return redirect(following, 303) if following else ("", 204)

    @app.post("/photo")
    def photo() -> ResponseReturnValue:
        table.last_used, stream, said = time.monotonic(), request.stream, request.args
        table.add_photo(stream.read, said.get("player", ""), (said["game"], said.get("stamp", "")))
        return "", 204

    @app.get("/shot/<int:number>")
    def shot(number: int) -> Response:
        found = table.album.shots.get(str(number)) or abort(404)
        return Response(found.jpeg, mimetype="image/jpeg")

    @app.get("/result.png")
    def picture() -> Response:
        with table.lock:
            result = table.entry.result() if table.entry.playing else abort(404)
        return Response(as_png(score_sheet(result)), mimetype="image/png")

    return app


def _answer_errors(app: Flask) -> None:
    """Every refusal is one plain sentence, which the script shows."""

    @app.errorhandler(InputError)
    def refused(error: InputError) -> Response:
        status = 409 if isinstance(error, StaleError) else 422
        return Response(error.message, status, mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def malformed(error: HTTPException) -> Response:
        words = tr("That did not work, and nothing was changed. Load the page again.")
        return Response(words, error.code, mimetype="text/plain")

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response
