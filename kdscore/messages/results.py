"""The sums and the verdict in words, the same on the screen, on the score sheet and in JSON."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from kdscore.editions.rules import QUESTS, TIEBREAKS, Rules
from kdscore.language import ENGLISH, speaking, tr, tr_count, tr_later
from kdscore.messages.open_winner import not_settled
from kdscore.messages.problems import SAME_KINGDOM, in_words
from kdscore.messages.terms import (
    counted,
    labelled,
    listed,
    nouns,
    points,
    rows_of,
    square_name,
    squares,
    squares_of,
    titled,
    where,
)
from kdscore.model.box import Domino
from kdscore.model.edition import Kind
from kdscore.model.kingdom import Kingdom, Territory
from kdscore.model.problem import Note, Topic
from kdscore.model.score import LineItem, Score
from kdscore.referee.result import GameResult, Standing

HALF_ENTERED = tr_later("This game was not entered to its end. To go on, run kdscore enter on it.")
_REMARKS = {
    Topic.ROOM_BESIDE_CASTLE: tr_later(
        "There is room beside {the_castle}, where any domino fits. The game is unfinished, "
        "or a discard was not allowed."
    ),
    Topic.FRAME_RULING: tr_later(
        "{detail} is earned by our ruling that the {size}×{size} frame lies where it scores "
        "best. Some scorers go by the occupied squares, and would deny it."
    ),
    Topic.STRANDED_UNPROVEN: tr_later(
        "The search for the misplaced dominoes stopped early, so others may be at fault instead."
    ),
    Topic.HALF_ENTERED: HALF_ENTERED,
    Topic.UNREAD_TEXT: tr_later(
        "This text is no name, row or setting, so it was left out: '{detail}'."
    ),
    Topic.RULE_IN_TITLE: tr_later(
        "The title mentions {detail}, but that rule is not in play. To count it, add "
        "--{detail} or the line 'Rules: {detail}'."
    ),
    Topic.SAME_KINGDOM: SAME_KINGDOM,
    Topic.TIE_BY_HAND: tr_later(
        "The largest {territory} decides a tie, but a score counted by hand does not show "
        "it. Look at the table, and name the winner."
    ),
    Topic.WINNER_DISAGREES: tr_later(
        "'{detail}' is named as the winner, but the points and the kingdoms say otherwise."
    ),
    Topic.TYPO_SEARCH_CUT_SHORT: tr_later(
        "The search for typing slips stopped early, so it may have missed a fix."
    ),
}


@speaking(ENGLISH)
def with_words(result: GameResult) -> GameResult:
    """Return the result with every message, hint and remark filled in, in English.

    The library and the JSON use these.
    """
    rules = result.game.rules
    result = result.with_problems(lambda problem: in_words(problem, rules))
    players = tuple(replace(each, remarks=tuple(_remarks(each, rules))) for each in result.players)
    return replace(result, players=players, remarks=tuple(_remark(n, rules) for n in result.notes))


def _remark(note: Note, rules: Rules) -> str:
    """Return the sentence for one of the referee's notes."""
    detail = tr(note.detail) if note.topic is Topic.FRAME_RULING else note.detail
    players = listed(note.players or [""])
    return tr(_REMARKS[note.topic], detail=detail, players=players, size=rules.size, **nouns(rules))


def _remarks(standing: Standing, rules: Rules) -> Iterator[str]:
    """Yield sentences on one player's notes, guesses taken, and squares that the box overruled."""
    yield from (_remark(note, rules) for note in standing.notes)
    for was in standing.player.reading.guessed:
        if len(was) > 2:
            yield tr(
                "A guess was taken that changed {count} squares in {rows}.",
                count=len(was),
                rows=rows_of(was),
            )
            continue
        for cell, square in was.items():
            now = square_name(standing.kingdom.squares.get(cell), rules)
            before = square_name(square, rules)
            yield tr(
                "A guess was taken: {place} is {now}, and was {before}.",
                place=where(cell),
                now=now,
                before=before,
            )
    for cell, seen, chosen in standing.player.reading.overruled:
        yield tr(
            "In the photo, {place} looked like {seen}. It is read as {chosen}, which fits "
            "the dominoes in the box.",
            place=where(cell),
            seen=square_name(seen, rules),
            chosen=square_name(chosen, rules),
        )


def notes(result: GameResult) -> list[str]:
    """Return a line for each remark on the players or the game.

    A remark that applies to several players comes once, with all their names.
    """
    rules = result.game.rules
    names: dict[str, list[str]] = {}
    for standing in result.players:
        if standing.player.hopeless_doubt:
            continue
        for remark in _remarks(standing, rules):
            names.setdefault(remark, []).append(standing.name)
    lines = []
    for remark, players in names.items():
        lines.append(tr("Note on {players}: {remark}", players=listed(players), remark=remark))
    for note in result.notes:
        lines.append(tr("Note: {remark}", remark=_remark(note, rules)))
    return lines


def rules_in_play(rules: Rules) -> str:
    """Return the titles of the rules that differ from plain Kingdomino, joined by commas."""
    own_titles = dict(rules.game.bonus_titles)
    named = (e for e in rules.editions if e.kind is not Kind.GAME or e.name in rules.variants)
    titles = [tr(own_titles.get(edition.name, edition.title)) for edition in named]
    titles += [tr(QUESTS[name].title) for name in rules.quests]
    if rules.chosen_tiebreak:
        with_crowns = "crowns" in TIEBREAKS[rules.tiebreak]
        titles.append(tr("first-edition ties") if with_crowns else tr("second-edition ties"))
    return ", ".join(dict.fromkeys(titles))


def totals(kingdom: Kingdom, rules: Rules) -> list[str]:
    """Return phrases that count a kingdom's crowns, the pieces that cover them, and its dominoes.

    They let the players check the grid quickly against the table.
    """
    dominoes, odd = divmod(kingdom.landscape.bit_count(), 2)
    found = [counted(kingdom.crowns, rules.game.nouns.crown)]
    for piece, count in kingdom.pieces.items():
        if piece.covers_a_crown:
            found.append(counted(count, piece.name))
    found.append(tr("{count} of {most} dominoes", count=dominoes, most=rules.dominoes_each))
    if odd:
        found.append(tr("1 odd square"))
    return found


def territory_sum(territory: Territory, rules: Rules) -> str:
    """Return a territory's points as a sum, such as `5 mine × 4 crowns = 20`."""
    crowns = counted(territory.crowns, rules.game.nouns.crown)
    return f"{squares_of(territory.squares, territory.terrain)} × {crowns} = {territory.points}"


def item_sum(item: LineItem) -> str:
    """Return a line item as a sum, such as `Harmony = 5` or `Farmer: 3 + 2 tokens × 3 = 9`."""
    label = titled(tr(item.label))
    if not item.unit:
        return f"{label} = {item.points}"
    base = f"{item.base} + " if item.base else ""
    factor = f"÷ {item.per}" if item.per > 1 else f"× {item.each}"
    written = f"{base}{counted(item.number, item.unit)} {factor} = {item.points}"
    return labelled(label, written) if label else written


def item_sums(score: Score) -> list[str]:
    """Return a written sum for each item, besides the territories, that earned points."""
    return [item_sum(item) for item in score.items]


def addition(score: Score) -> str:
    """Return the terms of a score, such as `20 + 6 + 10 = `, or "" if there are fewer than two."""
    terms = [
        score.points_by_hand,
        *(territory.points for territory in score.territories),
        *(item.points for item in score.items),
    ]
    earned = [str(term) for term in terms if term]
    return f"{' + '.join(earned)} = " if len(earned) > 1 else ""


def domino_name(domino: Domino) -> str:
    """Return a domino's halves and any number, such as `W1-F (19)`."""
    return f"{domino} ({domino.number})" if domino.number else str(domino)


def outcome(result: GameResult) -> str:
    """Return sentences on who won and what decided it, or else on what is still to be settled."""
    first, *others = result.ranked
    best = first.score
    rules = result.game.rules
    values: dict[str, object] = {"player": first.name, "points": points(best.total), **nouns(rules)}
    if not others:
        return tr("{player} scores {points}.", **values)
    if result.winner_is_open:
        return not_settled(result)
    second = others[0].score
    values |= {"rival": others[0].name, "squares": squares(best.largest_territory)}
    match result.decided_by:
        case "score":
            return tr(
                "{player} wins with {points}, {lead} more than {rival}.",
                lead=best.total - second.total,
                **values,
            )
        case "largest-territory":
            if not best.largest or not second.largest:
                return tr(
                    "{player} wins the tie at {points} with the largest {territory}: {rival} "
                    "has none.",
                    **values,
                )
            return tr(
                "{player} wins the tie at {points} with the largest {territory}: {player}'s "
                "{terrain} has {squares}, {rival}'s {other} has {count}.",
                terrain=tr(best.largest.terrain.territory),
                other=tr(second.largest.terrain.territory),
                count=second.largest_territory,
                **values,
            )
        case "table":
            return tr("{player} wins the tie at {points}, as the table decided.", **values)
        case "crowns":
            return tr(
                "{player} wins the tie at {points} with the most {crowns}: {count} against "
                "{rival}'s {other}. The largest {territories} are equal, at {squares}.",
                count=best.crowns,
                other=second.crowns,
                **values,
            )
    values |= {
        "players": listed(result.winners),
        "crowns": counted(best.crowns, rules.game.nouns.crown),
    }
    if any(each.score.by_hand for each in result.players if each.rank == 1):
        return tr("{players} share the victory: each has {points}.", **values)
    if "crowns" in TIEBREAKS[rules.tiebreak]:
        return tr(
            "{players} share the victory: each has {points}, a largest {territory} of "
            "{squares} and {crowns}.",
            **values,
        )
    return tr(
        "{players} share the victory: each has {points} and a largest {territory} of {squares}.",
        **values,
    )


def other_ties(result: GameResult) -> Iterator[str]:
    """Yield a sentence on how each tie was broken or shared, except what `outcome` has said."""
    places = [list(level) for _, level in groupby(result.ranked, lambda each: each.rank)]
    for ahead, behind in pairwise(places):
        is_in_the_outcome = len(ahead) == 1 and ahead[0].rank == 1
        if ahead[0].score.total == behind[0].score.total and not is_in_the_outcome:
            yield _what_parted(ahead, behind, result.game.rules)
        if len(behind) > 1:
            yield tr(
                "{players} share their place: nothing parts them at {points}.",
                players=listed(each.name for each in behind),
                points=points(behind[0].score.total),
            )


def _what_parted(ahead: list[Standing], behind: list[Standing], rules: Rules) -> str:
    """Return the sentence on which tie-break put some players ahead of others with equal points."""
    better = ahead[0].score
    worse = behind[0].score
    values = {
        "players": listed(each.name for each in ahead),
        "rivals": listed(each.name for each in behind),
        "points": points(better.total),
        **nouns(rules),
    }
    if any(each.score.by_hand for each in ahead + behind):
        return tr("At {points}, the table put {players} before {rivals}.", **values)
    if better.largest_territory != worse.largest_territory:
        return tr(
            "At {points}, the largest {territory} puts {players} before {rivals}: {squares} "
            "against {count}.",
            squares=squares(better.largest_territory),
            count=worse.largest_territory,
            **values,
        )
    return tr(
        "At {points}, the {crowns} put {players} before {rivals}: {count} against {other}.",
        count=better.crowns,
        other=worse.crowns,
        **values,
    )


def legality(result: GameResult) -> str:
    """Return a sentence on whether the result is provisional, or else on what was checked."""
    problems = result.open_problems
    if problems:
        unsettled = [each for each in result.problems_to_tell if not each.settled]
        return tr_count(
            "The result is provisional: {count} problem to settle.",
            "The result is provisional: {count} problems to settle.",
            max(len(unsettled), 1),
        )
    if result.game.frame_is_in_doubt:
        return tr("The result is provisional: it is not settled whether you played 5×5 or 7×7.")
    if result.all_problems:
        return tr("The table has settled every misplay, so the result stands.")
    by_hand = [each.name for each in result.players if each.score.by_hand]
    if len(by_hand) == len(result.players):
        return tr("The scores were counted by hand, so nothing was checked.")
    if by_hand:
        return tr(
            "Counted by hand: {players}. Every other kingdom can be built by the rules.",
            players=listed(by_hand),
        )
    if len(result.players) == 1:
        return tr("The kingdom can be built by the rules.")
    return tr("Every kingdom can be built by the rules.")
