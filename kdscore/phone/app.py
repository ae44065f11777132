"""The Flask application. Its routes serve only the phone page, and are not a public API."""

import mimetypes
from secrets import token_hex

from flask import Flask, Response, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from kdscore.entry.answers import TakeOff
from kdscore.entry.squares import board_of
from kdscore.entry.step_names import whom_undo_changes
from kdscore.language import spoken, tr
from kdscore.messages import misplays, plain_problems, results, terms
from kdscore.model.errors import InputError, SaveError
from kdscore.model.problem import Fix
from kdscore.output import colours
from kdscore.output.svg_board import SQUARE, SYMBOLS
from kdscore.phone import (  # noqa: F401  (importing a module declares its routes)
    actions,
    asking,
    counting_pages,
    draft_pages,
    drawing,
    folder,
    game_page,
    kingdom_actions,
    pages,
    photo_route,
    stamps,
)
from kdscore.phone.guards import HEADERS, MOST_BYTES
from kdscore.phone.open_games import GoneError
from kdscore.phone.routing import folder_routes, game_routes
from kdscore.phone.shared_state import SharedState

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def make_app(shared: SharedState) -> Flask:
    """Build the Flask application, with its routes, error handlers and templates."""
    for suffix, kind in _TYPES.items():  # the Windows registry may list .js as plain text
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, SHARED_STATE=shared)
    app.register_blueprint(game_routes)
    app.register_blueprint(folder_routes)
    app.register_error_handler(InputError, _reply_to_bad_input)
    app.register_error_handler(HTTPException, _reply_to_an_http_error)
    app.before_request(_recognise_the_phone)
    app.before_request(draft_pages.look_for_a_lost_draft)
    app.after_request(_with_headers)
    app.after_request(draft_pages.with_the_draft_cookie)
    _set_up_templates(app)
    return app


def _set_up_templates(app: Flask) -> None:
    """Configure Jinja, and give the templates the globals, filters and tests that they use."""
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.finalize = _as_utf_8
    jinja.trim_blocks = True
    jinja.lstrip_blocks = True
    jinja.globals.update(_=tr, spoken=spoken, terms=terms, results=results, plain=plain_problems)
    jinja.globals.update(draw=drawing, SYMBOLS=Markup(SYMBOLS), SQUARE=SQUARE, reason_for=_reason)
    jinja.globals.update(ruling=misplays.ruling, misplay_stakes=misplays.misplay_stakes)
    jinja.globals.update(COLOURS=colours.PLAYERS)
    jinja.globals.update(board_of=board_of, whom_undo_changes=whom_undo_changes)
    jinja.globals.update(points_as_shown=kingdom_actions.points_as_shown)
    jinja.filters.update(
        stamp=stamps.stamp,
        player_stamp=stamps.player_stamp,
        answer_stamp=stamps.answer_stamp,
        switch_stamp=stamps.switch_stamp,
        player_of=lambda name, entry: entry.player(name),
        listed=terms.listed,
        colour=terms.colour_of,
    )
    jinja.tests["guess"] = lambda answer: isinstance(answer, Fix)
    jinja.tests["take_off"] = lambda answer: isinstance(answer, TakeOff)


def _as_utf_8(value: object) -> object:
    """Replace the characters of a string that UTF-8 cannot encode. Other values pass unchanged.

    A file's name may hold bytes that are not text.
    """
    return value.encode(errors="replace").decode() if type(value) is str else value


def _recognise_the_phone() -> None:
    """Set `g.phone` to the id in the phone's cookie, or to a new id if it has none.

    The id only tells phones apart. It gives no access.
    """
    g.phone = request.cookies.get("phone") or token_hex(8)


def _with_headers(response: Response) -> Response:
    """Add the security headers to a response, and the id cookie if the phone has none yet."""
    response.headers.update(HEADERS)
    if "phone" not in request.cookies and "phone" in g:
        path = f"{request.script_root}/"
        seconds = draft_pages.COOKIE_SECONDS  # a draft must survive closing the browser
        response.set_cookie("phone", g.phone, seconds, path=path, httponly=True, samesite="Lax")
    return response


def _reason(error: InputError) -> str:
    """Return an error's message, worded for somebody at a phone who cannot choose another file."""
    if isinstance(error, SaveError):
        return tr(
            "The computer cannot write {file}: {reason}. Mend that on the computer, and try again.",
            file=error.file,
            reason=error.reason,
        )
    if error.file:
        return tr("This game's file must be mended on the computer. {reason}", reason=error)
    return error.message


def _reply_to_bad_input(error: InputError) -> ResponseReturnValue:
    """Return the response to a request that raised `InputError`.

    A request for a page gets a page that gives the reason. A tap gets the reason as plain text,
    which the script shows, with status 409 if the tap may work later and 422 if not.
    """
    if request.method == "GET":
        g.version = stamps.stamp(str(error))
        return Response(render_template("gone.html", reason=_reason(error)), 404)
    may_work_later = isinstance(error, stamps.StaleError | GoneError | SaveError) or error.file
    status = 409 if may_work_later else 422
    return Response(_reason(error), status, mimetype="text/plain")


def _reply_to_an_http_error(error: HTTPException) -> Response:
    """Return a plain-text "That did not work" response with the error's status code."""
    words = tr("That did not work, and nothing was changed. Load the page again.")
    return Response(words, error.code, mimetype="text/plain")
