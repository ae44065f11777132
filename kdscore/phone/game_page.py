"""A game's first page: the players with their cameras and, once all are done, the result."""

from datetime import date
from pathlib import Path

from flask import g, url_for

from kdscore.entry import questions
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.formats.dates import can_be_a_games_day, read_date
from kdscore.model.errors import InputError
from kdscore.model.player import NEITHER
from kdscore.output.bgstats import bgstats_link
from kdscore.output.png import check_that_it_can_draw
from kdscore.phone.counting_pages import can_be_counted, with_levels
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import page, render, shared
from kdscore.phone.stamps import stamp


@page("/")
def show(game: OpenGame) -> str:
    """Draw a game's first page: the result if it is finished, or else the players' seats.

    It also starts the search for typing slips in the background.
    """
    entry = game.entry
    is_hidden = entry.contents.secrecy.is_hidden
    asked = _worth_asking(entry)
    values: dict[str, object] = {
        "asked": asked,
        "absent": [] if entry.finished else entry.household.absent_from(entry.contents),
        "given": list(answers_given(entry.contents, with_winners=not is_hidden)),
        "season": url_for("folder.season", came_from=g.address),
    }
    if entry.finished:
        html = render("result", game, **values, **_values_for_the_result(game, asked))
    else:
        html = render("seats", game, **values, **_values_for_the_seats(game, asked))
    shared().look_for_slips(game)
    return html


def _worth_asking(entry: Entry) -> list[questions.Question]:
    """Return the referee's open questions that the game's page should show at this point.

    A kingdom is not asked about until it is done, nor the whole game until all kingdoms are. A tie
    is not asked about while the result is hidden.
    """
    in_progress = {each.name for each in entry.players if each.is_in_progress}
    is_hidden = entry.contents.secrecy.is_hidden
    asked = questions.questions(entry, with_stakes=not is_hidden)
    if is_hidden:  # a tie is a secret too, and is asked about after the counting
        asked = [each for each in asked if each.code != questions.TIE]
    if not entry.finished:
        asked = [each for each in asked if each.suspects]
    return [each for each in asked if in_progress.isdisjoint(each.suspects)]


def _values_for_the_seats(game: OpenGame, asked: list[questions.Question]) -> dict[str, object]:
    """Return the template values for the page of a game that is still being entered."""
    entry = game.entry
    evening = shared().evening
    standings = entry.result().players if entry.playing else ()
    is_current = game is evening.current
    is_new = is_current and entry.contents.is_empty
    is_of_today = read_date(entry.contents.date) in (None, date.today())
    photos_days = {entry.album.days.get(each.photo.fingerprint) for each in entry.contents.kingdoms}
    has_its_photos_date = entry.contents.date in map(str, photos_days - {None})
    return {
        "standings": {each.name: each for each in standings},
        "in_question": {name for each in asked for name in each.suspects},
        "waiting": [each.name for each in entry.players if each.is_waiting],
        "may_leave_out": bool(entry.playing) and not entry.contents.unclaimed,
        "previous": evening.previous if is_new else None,
        "is_of_another_day": is_current and not (is_new or is_of_today or has_its_photos_date),
        "has_its_photos_date": has_its_photos_date,
    }


def _values_for_the_result(game: OpenGame, asked: list[questions.Question]) -> dict[str, object]:
    """Return the template values for the page of a finished game."""
    entry = game.entry
    return {
        "result": entry.result(),
        "misplays": [each for each in entry.result().problems_to_tell if each.settled],
        "can_be_counted": can_be_counted(entry, asked),
        "watching": [
            each.name for each in with_levels(entry) if each.preferences.counting == NEITHER
        ],
        "is_saved": not (entry.save_error or game.read_error or g.draft),
        "bgstats": _bgstats_link(game),
        "no_picture": _why_there_is_no_picture(),
    }


def _bgstats_link(game: OpenGame) -> str:
    """Return the link that adds this game as a play to the BG Stats app."""
    file = game.saved.file
    written = game.entry.contents.date
    day = read_date(written)
    if not day or not can_be_a_games_day(day):
        day = date.today()
    saved_id = game.saved.contents.identity.id
    play_id = saved_id or stamp(Path(file).name, written)  # a file of format 3 has no id
    return bgstats_link(game.entry.result(), play_id, day)


def _why_there_is_no_picture() -> str:
    """Return the reason why this computer cannot draw a PNG, or "" if it can."""
    try:
        check_that_it_can_draw()
    except InputError as error:
        return error.message
    return ""
