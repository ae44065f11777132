"""What each page shows."""

from collections.abc import Callable
from datetime import datetime, time
from functools import cache
from itertools import product
from pathlib import Path

import segno
from flask import Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup

from kdscore.entry import earlier_games, questions, switches
from kdscore.entry.grid_edits import moves, next_cell
from kdscore.formats.dates import read_date
from kdscore.language import languages, speaking, spoken, tr
from kdscore.messages import plain_problems, results, terms
from kdscore.messages import season as seasons
from kdscore.model.errors import InputError
from kdscore.model.problem import Fix
from kdscore.model.square import MAX_CROWNS
from kdscore.model.text import fold_case
from kdscore.output.bgstats import bgstats_link
from kdscore.output.png import check_that_it_can_draw
from kdscore.output.svg_board import SQUARE, SYMBOLS
from kdscore.phone import drawing
from kdscore.phone.actions import answer_stamp, cell_named, palette, switch_stamp
from kdscore.phone.table import COLOURS, Table, stamp, stamp_of
from kdscore.referee.scoring import score_players

Page = Callable[[Table], ResponseReturnValue]


def set_up_templates(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.undefined, jinja.trim_blocks, jinja.lstrip_blocks = StrictUndefined, True, True
    jinja.globals.update(
        _=tr, terms=terms, spoken=spoken, draw=drawing, results=results, plain=plain_problems
    )
    jinja.globals.update(SYMBOLS=Markup(SYMBOLS), SQUARE=SQUARE)
    stamps = {"stamp": stamp, "stamp_of": stamp_of, "answer_stamp": answer_stamp}
    jinja.filters.update(stamps, switch_stamp=switch_stamp, listed=terms.listed, colour=_colour)
    jinja.tests["guess"] = lambda answer: isinstance(answer, Fix)


@cache
def _colour(name: str) -> str:
    """The colour that a name is, in any language."""
    for language, colour in product(languages(), COLOURS):
        with speaking(language):
            if fold_case(tr(colour)) == fold_case(name):
                return colour.lower()
    return ""


def render(name: str, table: Table, **values: object) -> str:
    entry = table.entry
    return render_template(f"{name}.html", table=table, entry=entry, rules=entry.rules, **values)


def game(table: Table) -> str:
    """The players with their cameras and, once everyone has a kingdom, the result."""
    result = table.entry.result() if table.entry.playing else None
    # Until a kingdom is done, only what is wrong with the others can be told.
    asked = [
        each
        for each in questions.questions(table.entry)
        if each.player not in table.painting
        and (each.player or table.entry.finished or each.is_a_copy)
    ]
    standings = {each.name: each for each in result.players} if result else {}
    sharing = _sharing(table) if table.entry.finished else {}
    return render("game", table, result=result, asked=asked, standings=standings, **sharing)


def _sharing(table: Table) -> dict[str, str]:
    file, written = Path(table.saved.file), table.entry.contents.date
    saved_at = datetime.fromtimestamp(file.stat().st_mtime) if file.exists() else datetime.now()
    day = read_date(written) or saved_at.date()
    played = saved_at if day == saved_at.date() else datetime.combine(day, time(12))
    link = bgstats_link(table.entry.result(), stamp(file.name, written), played)
    try:
        check_that_it_can_draw()
    except InputError as error:
        return {"link": link, "no_picture": error.message}
    return {"link": link, "no_picture": ""}


def games(table: Table) -> str:
    """The season, and the earlier games."""
    season = earlier_games.folder_season()
    return render(
        "games", table, season=season, games=earlier_games.own_games(season), words=seasons
    )


def player(table: Table) -> ResponseReturnValue:
    """One kingdom, to paint or correct."""
    entry = table.entry
    if not (shown := table.find(request.args.get("name", ""))):
        return redirect(url_for("game"), 303)
    rows, squares = entry.board(shown.name), shown.kingdom.squares
    start = next_cell(rows, max(squares)) if shown.name in table.painting and squares else (1, 1)
    at, last = cell_named("at", table, shown), cell_named("last", table, shown)
    at = at or (start if shown.name in table.painting or not squares else None)
    target = squares.get(last or at or (0, 0))
    marked = target if target and target.terrain else None
    scores = dict(zip(entry.players, score_players(entry.players, entry.rules), strict=True))
    return render(
        "player",
        table,
        player=shown,
        rows=rows,
        at=at,
        last=last,
        target=marked,
        score=scores[shown],
        palette=palette(entry.rules),
        crowns=range(MAX_CROWNS + 1),
        pieces=[each for each in entry.rules.pieces if marked and marked.toggled(each)],
        moves=moves(rows, at, last or at, entry.size) if at else {},
    )


def counts(table: Table) -> ResponseReturnValue:
    if shown := table.find(request.args.get("name", "")):
        return render("counts", table, player=shown)
    return redirect(url_for("game"), 303)


def settings(table: Table) -> str:
    """The players, the rules, and the code for another phone."""
    code = segno.make(request.url_root, micro=False).svg_inline(omitsize=True, light="#fff")
    return render("settings", table, switches=switches, code=Markup(code))


PAGES: dict[str, Page] = {
    "/": game,
    "/player": player,
    "/counts": counts,
    "/games": games,
    "/settings": settings,
}
