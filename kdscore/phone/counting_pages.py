"""The routes for counting the scores together. The page's address holds the phone's step."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry import questions, seats, secrecy
from kdscore.entry.entry import Entry
from kdscore.games.household import Household
from kdscore.messages.terms import colour_of
from kdscore.model.player import COUNTING_LEVELS, NEITHER, Player
from kdscore.phone import actions, counting_place
from kdscore.phone.counting import StepKind, crowning_steps, steps_of
from kdscore.phone.crown_places import crown_places
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import action, page, render, shared
from kdscore.phone.stamps import StaleError, check_is_offered, player_stamp, still_there


class _ForwardArrow(NamedTuple):
    """Where a step's forward arrow leads: a link, or an action if going on changes the game."""

    link: str = ""
    action: str = ""
    values: Mapping[str, str] = {}


def _step_number(steps: int) -> int:
    """Return the index of the step that the request asks for, among this many steps.

    The index counts from 0 and stops at the last step. A negative number asks for the last step, as
    the way back from the next player does.
    """
    wanted = request.args.get("step", 0, type=int)
    return steps - 1 if wanted < 0 else min(wanted, steps - 1)


def _step_link(player: Player, step: int) -> str:
    """Return the address of one step in counting a player's score. Step -1 is the last.

    The address keeps the request's `all` parameter, which says that everyone counts in turn.
    """
    counts_all = request.values.get("all") or None
    return url_for("game.counting", name=player.name, step=step, all=counts_all)


def can_be_counted(entry: Entry, asked: list[questions.Question]) -> bool:
    """Return whether the game is ready for counting together, given its open questions.

    It must be finished, not be a draft, and have no open question except a tie, which is asked
    after the counting.
    """
    return entry.finished and not g.draft and all(each.code == questions.TIE for each in asked)


def with_levels(entry: Entry) -> list[Player]:
    """Return the players, each with the household's counting level, or else the file's."""
    levels = {each.key: each.preferences.counting for each in entry.household.members()}
    return [
        p.with_counting_level(levels.get(p.key) or p.preferences.counting) for p in entry.players
    ]


def _with_its_level(name: str, entry: Entry) -> Player | None:
    """Return the named player with the counting level that applies, or None if there is none."""
    player = entry.find_even_if_renamed(name)
    return with_levels(entry)[entry.players.index(player)] if player else None


def _in_their_order(entry: Entry) -> list[Player]:
    """Return the players in the order of counting: the children who count, then the others."""
    return sorted(with_levels(entry), key=lambda player: not player.counts_along)


def _still_to_count(entry: Entry) -> list[Player]:
    """Return the players who must still count before the hidden result may be shown.

    These are the children who count, or everyone if no child counts. The list is empty if the
    result is not hidden.
    """
    if not entry.contents.secrecy.is_hidden:
        return []
    players = with_levels(entry)
    counting = [each for each in players if each.counts_along] or players
    return [each for each in counting if each.key not in entry.contents.secrecy.counted]


def _first_step_of(players: list[Player], entry: Entry) -> str:
    """Return the address of the first step for the first of these players who has not counted.

    If all have counted, return the address of the crowning.
    """
    left = [each for each in players if each.key not in entry.contents.secrecy.counted]
    return _step_link(left[0], 0) if left else url_for("game.crowning")


def _starting_link(entry: Entry) -> str:
    """Return the address of the counting step at which this phone stopped, or else the first."""
    named = _with_its_level(request.values.get("name", ""), entry)
    for player in [named] if named else with_levels(entry):
        step = counting_place.step_reached(player, entry)
        if step is not None and player.key not in entry.contents.secrecy.counted:
            return _step_link(player, step)
    if named:
        return _step_link(named, 0)
    if counting_place.has_reached_the_ending() and not _still_to_count(entry):
        return url_for("game.crowning")
    return _first_step_of(_in_their_order(entry), entry)


def _render(name: str, game: OpenGame, **values: object) -> str:
    """Return the HTML of the counting template `name`, with the values that they all need.

    A child knows the players by their colours, so here every player is given one.
    """
    colours = {p.name: colour_of(p) for p in Household().with_colours(game.entry.players)}
    standings = game.entry.result().players if game.entry.finished else ()
    values["counted"] = [
        (each.name, each.score.total, player_stamp(each.player)) for each in standings
    ]
    return render(name, game, colours=colours, crown_places=crown_places, **values)


@page("/together")
def together(game: OpenGame) -> ResponseReturnValue:
    """Redirect to the start of the counting, or first to the page that asks who counts.

    That page comes if some player has no counting level. It also comes if no child counts, because
    that answer may have been tapped without reading.
    """
    players = with_levels(game.entry)
    if all(each.preferences.counting for each in players) and any(
        each.counts_along for each in players
    ):
        return redirect(_starting_link(game.entry), 303)
    name = request.args.get("name")
    return redirect(url_for("game.who_counts", name=name, all=request.args.get("all")), 303)


@page("/who-counts")
def who_counts(game: OpenGame) -> str:
    """Draw the page that asks for each player's counting level: counts, multiplies or neither."""
    levels = {each.name: each.preferences.counting or NEITHER for each in with_levels(game.entry)}
    onward = {key: request.args[key] for key in ("name", "all") if request.args.get(key)}
    return _render("who_counts", game, levels=levels, onward=onward)


@action("/do/choose_who_counts", is_a_correction=False)
def choose_who_counts(game: OpenGame) -> str:
    """Store each player's counting level, and return the address of the counting or the settings.

    The levels go into the household, and also into the game while that is being entered.
    """
    entry = shared().drafts.shown_to(g.phone, game).entry
    levels = {each.name: request.form.get(f"level-{each.key}", "") for each in entry.players}
    for level in levels.values():
        check_is_offered(level, COUNTING_LEVELS)
    if entry is game.entry and not entry.finished:
        entry.apply(seats.set_counting_levels, levels)
    entry.household.set_counting([p.with_counting_level(levels[p.name]) for p in entry.players])
    goes_on = "name" in request.form or "all" in request.form
    return _starting_link(entry) if goes_on else url_for("game.settings")


@page("/counting")
def counting(game: OpenGame) -> ResponseReturnValue:
    """Draw one step in counting a player's score, and note the step in the phone's cookie.

    Redirect to the game's page if this player's score cannot be counted yet.
    """
    entry = game.entry
    player = _with_its_level(request.args.get("name", ""), entry)
    if not player or not can_be_counted(entry, questions.questions(entry, with_stakes=False)):
        return redirect(url_for("game.show"), 303)
    if not player.counts_along and any(each.counts_along for each in _still_to_count(entry)):
        return redirect(url_for("game.show"), 303)
    standing = entry.result().players[with_levels(entry).index(player)]
    steps = steps_of(standing.score, player)
    number = _step_number(len(steps))
    back = _step_link(player, number - 1) if number else _link_before_the_first_step(player, entry)
    on = _ForwardArrow(_step_link(player, number + 1))
    skip = _step_link(player, -1)
    if number == len(steps) - 1:
        values = {"name": player.name, "all": request.args.get("all", "")}
        on = _ForwardArrow(action="has_counted", values=values)
        skip = ""
    counting_place.note_the_step(player, entry, number)
    shown = {"player": player, "standing": standing, "step": steps[number]}
    return _render("counting", game, back=back, on=on, skip=skip, **shown)


def _link_before_the_first_step(player: Player, entry: Entry) -> str:
    """Return the address to which Back leads from a player's first counting step.

    That is the previous player's last step, or else the page that asks who counts.
    """
    if "all" not in request.args:
        return url_for("game.who_counts", name=player.name)
    order = _in_their_order(entry)
    place = order.index(player)
    return _step_link(order[place - 1], -1) if place else url_for("game.who_counts", all=1)


@action("/do/has_counted", is_a_correction=False)
def has_counted(game: OpenGame) -> str:
    """Note that the form's player has finished counting, and return the next page's address.

    That is the next player's first step, the crowning, or the game's page.
    """
    entry = game.entry
    player = still_there(_with_its_level(request.form["name"], entry))
    if player in _still_to_count(entry):
        entry.apply_without_undo(secrecy.note_who_counted, player.name)
    counting_place.forget()
    if request.form["all"]:
        order = _in_their_order(entry)
        return _first_step_of([*order[order.index(player) + 1 :], *_still_to_count(entry)], entry)
    is_due = entry.contents.secrecy.is_hidden and not _still_to_count(entry)
    return url_for("game.crowning" if is_due else "game.show")


@page("/crowning")
def crowning(game: OpenGame) -> ResponseReturnValue:
    """Draw one of the steps after the counting: ordering the totals, a tie-break or the winner.

    Redirect to the game's page if somebody must still count, or the game cannot be counted.
    """
    entry = game.entry
    asked = questions.questions(entry, with_stakes=False)
    if _still_to_count(entry) or not can_be_counted(entry, asked):
        return redirect(url_for("game.show"), 303)
    result = entry.result()
    tie = asked[0] if asked else None
    is_hidden = entry.contents.secrecy.is_hidden
    steps = list(crowning_steps(result, asks_about_a_tie=bool(tie)))
    # While the result is hidden, no address reaches the winner's step. Only `crown` leads there.
    number = _step_number(len(steps) - (is_hidden and not result.winner_is_open))
    back = url_for("game.crowning", step=number - 1)
    on = _ForwardArrow(url_for("game.crowning", step=number + 1))
    if number == 0:
        back = url_for("game.counting", name=_in_their_order(entry)[-1].name, step=-1, all=1)
    if number == len(steps) - 1:
        on = _ForwardArrow(action="reveal") if is_hidden else _ForwardArrow(url_for("game.show"))
        counting_place.forget()
    else:
        counting_place.note_the_ending()
        if steps[number + 1].shows is StepKind.WINNER:
            on = _ForwardArrow(action="crown")
    values = {"result": result, "step": steps[number], "tie": tie}
    return _render("crowning", game, back=back, on=on, skip="", **values)


@action("/do/settle_the_tie", is_a_correction=False)
def settle_the_tie(game: OpenGame) -> str:
    """Apply the tapped answer to a tie, show the result, and return the winner step's address."""
    actions.answer(game)
    return crown(game)


@action("/do/crown", is_a_correction=False)
def crown(game: OpenGame) -> str:
    """Show the hidden result on every phone, and return the address of the winner's step."""
    reveal(game)
    return url_for("game.crowning", step=-1)


@action("/do/reveal", is_a_correction=False)
def reveal(game: OpenGame) -> str:
    """Show a finished game's hidden result on every phone, and return the game page's address."""
    if not game.entry.finished:
        raise StaleError
    game.entry.apply_without_undo(secrecy.show_the_result)
    return url_for("game.show")


@action("/do/count_first", is_a_correction=False)
def count_first(game: OpenGame) -> None:
    """Switch "Count first" on or off as the form says. It hides the result until it is counted.

    The switch is refused unless the game is still being entered.
    """
    if game.entry.finished or shared().drafts.find(g.phone, game):
        raise StaleError
    is_on = request.form["is_on"] == "yes"
    if is_on != game.entry.contents.secrecy.counts_first:
        game.entry.apply(secrecy.set_counting_first, is_on)
