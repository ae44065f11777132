"""A game's first page: the players with their cameras and, once all are done, the result."""

from datetime import date
from pathlib import Path

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry import dividing, questions
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.formats.dates import can_be_a_games_day, read_date
from kdscore.games.folder import glance_at
from kdscore.messages.season import damaged_warning
from kdscore.model.errors import InputError
from kdscore.output.bgstats import bgstats_link
from kdscore.output.png import check_that_it_can_draw
from kdscore.phone.counting_pages import can_be_counted
from kdscore.phone.open_games import OpenGame, address_of
from kdscore.phone.routing import render, table
from kdscore.phone.stamps import stamp
from kdscore.storage import changed_at


def show(game: OpenGame) -> ResponseReturnValue:
    entry = game.entry
    if dividing.needs_dividing(entry.contents):
        return redirect(url_for("game.division"), 303)
    is_hidden = entry.contents.is_hidden
    asked = _worth_asking(entry)
    damaged = table().evening.damaged
    values: dict[str, object] = {
        "asked": asked,
        "damaged": damaged_warning(damaged) if damaged else "",
        "absent": entry.absent() if entry.contents.unclaimed else [],
        "given": list(answers_given(entry, with_winners=not is_hidden)),
        "next_of_the_batch": table().batch.after(game),
        "season": url_for(
            "folder.season", came_from=g.address, earlier=request.args.get("earlier")
        ),
    }
    if entry.finished:
        html = render("result", game, **values, **_of_a_result(game, asked))
    else:
        html = render("seats", game, **values, **_of_the_seats(game, asked))
    table().look_for_slips(game)
    return html


def _worth_asking(entry: Entry) -> list[questions.Question]:
    """A kingdom is not asked about until it is done, nor the whole game until all are."""
    in_progress = {each.name for each in entry.players if each.is_in_progress}
    is_hidden = entry.contents.is_hidden
    asked = questions.questions(entry, with_stakes=not is_hidden)
    if is_hidden:  # a tie is a secret too, and is asked about after the counting
        asked = [each for each in asked if each.code != questions.TIE]
    if not entry.finished:
        asked = [each for each in asked if each.suspects]
    return [each for each in asked if in_progress.isdisjoint(each.suspects)]


def _of_the_seats(game: OpenGame, asked: list[questions.Question]) -> dict[str, object]:
    entry = game.entry
    evening = table().evening
    standings = entry.result().players if entry.playing else ()
    is_new = not game.saved.is_written and not entry.steps
    unfinished = evening.offers.unfinished if is_new else None
    last = evening.offers.last if is_new else None
    return {
        "standings": {each.name: each for each in standings},
        "in_question": {name for each in asked for name in each.suspects},
        "waiting": [each.name for each in entry.players if each.is_waiting],
        "may_leave_out": bool(entry.playing) and not entry.contents.unclaimed,
        "is_new": is_new,
        "unfinished_players": [each.name for each in unfinished.contents.players]
        if unfinished
        else [],
        "unfinished_address": address_of(glance_at(unfinished.file)) if unfinished else "",
        "last_link": _link_to_a_file(last.file) if last else "",
    }


def _link_to_a_file(file: str) -> str:
    return url_for("game.show", address=address_of(glance_at(file)), earlier=1)


def _of_a_result(game: OpenGame, asked: list[questions.Question]) -> dict[str, object]:
    entry = game.entry
    return {
        "result": entry.result(),
        "misplays": [each for each in entry.result().problems_to_tell if each.settled],
        "can_be_counted": can_be_counted(entry, asked),
        "is_saved": not entry.save_error and not game.read_error,
        "bgstats": _bgstats_link(game),
        "no_picture": _why_there_is_no_picture(),
    }


def _bgstats_link(game: OpenGame) -> str:
    file = game.saved.file
    written = game.entry.contents.date
    day = read_date(written)
    if not day or not can_be_a_games_day(day):
        day = date.fromtimestamp(changed_at(file)) if game.saved.is_written else date.today()
    play_id = game.saved.contents.id or stamp(Path(file).name, written)  # format 3 has no id
    return bgstats_link(game.entry.result(), play_id, day)


def _why_there_is_no_picture() -> str:
    try:
        check_that_it_can_draw()
    except InputError as error:
        return error.message
    return ""
