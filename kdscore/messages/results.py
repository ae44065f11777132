"""The sums and the verdict in words, the same on the screen, on the score sheet and in JSON."""

from collections.abc import Iterator
from dataclasses import replace

from kdscore.editions.rules import QUESTS, TIEBREAKS, Rules
from kdscore.messages.plain_problems import square_name
from kdscore.messages.problems import in_words, rows_of, where
from kdscore.model.box import Domino
from kdscore.model.edition import Kind
from kdscore.model.facts import Unsure
from kdscore.model.kingdom import Kingdom, Territory
from kdscore.model.player import Player
from kdscore.model.problem import Code, Note, Problem, Topic
from kdscore.model.score import LineItem, Score
from kdscore.model.text import join_with_and, plural, pluralise
from kdscore.referee.result import Result

_REMARKS = {
    Topic.ROOM_BESIDE_CASTLE: (
        "There is room beside the {castle}, where any domino fits. "
        "The game is unfinished, or a discard was not allowed."
    ),
    Topic.FRAME_RULING: (
        "{detail} is earned by our ruling that the {size}×{size} frame lies where it scores best. "
        "Some scorers go by the occupied squares, and would deny it."
    ),
    Topic.STRANDED_UNPROVEN: (
        "The search for the misplaced dominoes stopped early, so others may be at fault instead."
    ),
    Topic.HALF_ENTERED: "This game was not entered to its end. To go on, run kdscore enter on it.",
    Topic.UNREAD_TEXT: "This text is no name, row or setting, so it was left out: '{detail}'.",
    Topic.RULE_IN_TITLE: (
        "The title mentions {detail}, but that rule is not in play. "
        "To count it, add --{detail} or the line 'Rules: {detail}'."
    ),
    Topic.SAME_KINGDOM: "{detail} have the same kingdom. Was it given twice?",
    Topic.TIE_BY_HAND: (
        "The largest {territory} decides a tie, but a score counted by hand does not show it. "
        "Look at the table, and name the winner."
    ),
    Topic.WINNER_DISAGREES: (
        "'{detail}' is named as the winner, but the points and the kingdoms say otherwise."
    ),
    Topic.TYPO_SEARCH_CUT_SHORT: (
        "The search for typing slips stopped early, so it may have missed a fix."
    ),
}


def with_words(result: Result) -> Result:
    """The result with the message and hint of every problem, and every remark, written."""
    rules = result.game.rules

    def remarks(notes: tuple[Note, ...]) -> tuple[str, ...]:
        words = {"size": rules.size, **rules.game.nouns._asdict()}
        return tuple(_REMARKS[note.topic].format(detail=note.detail, **words) for note in notes)

    result = result.with_problems(lambda problem: in_words(problem, rules))
    players = tuple(
        replace(each, remarks=(*remarks(each.notes), *_history(each.player, rules)))
        for each in result.players
    )
    return replace(result, players=players, remarks=remarks(result.notes))


def _history(player: Player, rules: Rules) -> Iterator[str]:
    for was in player.guessed:
        if len(was) > 2:
            yield f"A guess was taken that changed {len(was)} squares in {rows_of(was)}."
        for cell, square in was.items() if len(was) <= 2 else ():
            now, before = (
                square_name(s, rules) for s in (player.kingdom.squares.get(cell), square)
            )
            yield f"A guess was taken: {where(cell)} is {now}, and was {before}."
    for cell, seen, chosen in player.overruled:
        yield (
            f"In the photo, {where(cell)} looked like {square_name(seen, rules)}. "
            f"It is read as {square_name(chosen, rules)}, which fits the dominoes in the box."
        )


def rules_in_play(rules: Rules) -> str:
    """The titles of whatever is not plain Kingdomino."""
    own_titles = dict(rules.game.bonus_titles)
    named = (e for e in rules.editions if e.kind is not Kind.GAME or e.name in rules.variants)
    titles = [own_titles.get(edition.name, edition.title) for edition in named]
    titles += [QUESTS[name].title for name in rules.quests]
    if rules.chosen_tiebreak:
        with_crowns = "crowns" in TIEBREAKS[rules.tiebreak]
        titles.append("first-edition ties" if with_crowns else "second-edition ties")
    return ", ".join(dict.fromkeys(titles))


def totals(kingdom: Kingdom, rules: Rules) -> list[str]:
    """The crowns, what covers them, and the dominoes: a quick check against the table."""
    dominoes, odd = divmod(kingdom.landscape.bit_count(), 2)
    return [
        pluralise(kingdom.crowns, rules.game.nouns.crown),
        *(pluralise(n, piece.name) for piece, n in kingdom.pieces.items() if piece.covers_a_crown),
        f"{dominoes} of {rules.dominoes_each} dominoes",
        *["1 odd square"] * odd,
    ]


def territory_sum(territory: Territory, rules: Rules) -> str:
    """`5 mine × 4 crowns = 20`."""
    crowns = pluralise(territory.crowns, rules.game.nouns.crown)
    return f"{territory.squares} {territory.terrain} × {crowns} = {territory.points}"


def item_sum(item: LineItem) -> str:
    """`Harmony = 5`, or `Farmer: 3 + 2 tokens × 3 = 9`."""
    if not item.unit:
        return f"{item.label} = {item.points}"
    base = f"{item.base} + " if item.base else ""
    factor = f"÷ {item.per}" if item.per > 1 else f"× {item.each}"
    label = f"{item.label}: " if item.label else ""
    return f"{label}{base}{pluralise(item.number, item.unit)} {factor} = {item.points}"


def item_sums(score: Score) -> list[str]:
    """The sum of everything besides the territories that earned points."""
    return [item_sum(item) for source in score.sources for item in source.items if item.points]


def addition(score: Score) -> str:
    """`20 + 6 + 10 = `, or nothing when there is nothing to add."""
    terms = [
        *(territory.points for territory in score.territories),
        *(item.points for source in score.sources for item in source.items),
    ]
    earned = [str(term) for term in terms if term]
    return f"{' + '.join(earned)} = " if len(earned) > 1 else ""


def domino_name(domino: Domino) -> str:
    """`W1-F (19)`."""
    return f"{domino} ({domino.number})" if domino.number else str(domino)


def ordinal(rank: int) -> str:
    """`1st`, `12th`, `21st`."""
    suffix = (
        "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    )
    return f"{rank}{suffix}"


def outcome(result: Result) -> str:
    """Who won, and what decided it."""
    first, *others = result.ranked
    best, points = first.score, pluralise(first.score.total, "point")
    if not others:
        return f"{first.name} scores {points}."
    rival, second, nouns = others[0].name, others[0].score, result.game.rules.game.nouns
    largest = pluralise(best.largest_territory, "square")
    match result.decided_by:
        case "score":
            return (
                f"{first.name} wins with {points}, {best.total - second.total} more than {rival}."
            )
        case "largest-territory":
            ours, theirs = (
                each and each.terrain.territory for each in (best.largest, second.largest)
            )
            against = (
                f"{rival}'s {theirs} has {second.largest_territory}"
                if theirs
                else f"{rival} has none"
            )
            return (
                f"{first.name} wins the tie at {points} with the largest {nouns.territory}: "
                f"{first.name}'s {ours} has {largest}, {against}."
            )
        case "table":
            return f"{first.name} wins the tie at {points}, as the table decided."
        case "crowns":
            return (
                f"{first.name} wins the tie at {points} with the most {plural(nouns.crown)}: "
                f"{best.crowns} against {rival}'s {second.crowns}. "
                f"The largest {plural(nouns.territory)} are equal, at {largest}."
            )
    level = [points, f"a largest {nouns.territory} of {largest}"]
    if "crowns" in TIEBREAKS[result.game.rules.tiebreak]:
        level.append(pluralise(best.crowns, nouns.crown))
    by_hand = any(each.score.by_hand for each in result.players if each.rank == 1)
    has = points if by_hand else join_with_and(level)
    return f"{join_with_and(result.winners)} share the victory: each has {has}."


def legality(result: Result) -> str:
    """Whether the result stands."""
    if problems := result.open_problems:
        at_stake = any(_may_change_winner(problem, result) for problem in problems)
        stakes = " The winner may change." if at_stake else ""
        count = pluralise(sum(not each.settled for each in result.problems_to_tell) or 1, "problem")
        return f"The result is provisional: {count} to settle.{stakes}"
    if result.all_problems:
        return "The table has settled every misplay, so the result stands."
    by_hand = [each.name for each in result.players if each.score.by_hand]
    if len(by_hand) == len(result.players):
        return "The scores were counted by hand, so nothing was checked."
    if by_hand:
        return f"Counted by hand: {join_with_and(by_hand)}. Every other kingdom is legal."
    if len(result.players) == 1:
        return "The kingdom is legal."
    return f"Every kingdom is legal{', and all come from one box' if result.one_box else ''}."


def _may_change_winner(problem: Problem, result: Result) -> bool:
    if isinstance(problem.facts, Unsure):
        return problem.facts.could_change_winner
    if problem.code == Code.NO_CONNECTION and result.misplays_change_winner:
        return True
    return problem.code == Code.HOLDER_UNKNOWN or any(fix.changes_winner for fix in problem.fixes)


def notes(result: Result) -> list[str]:
    """Each remark once, with the players that it is about."""
    names: dict[str, list[str]] = {}
    for standing in result.players:
        for remark in () if standing.player.hopeless_doubt else standing.remarks:
            names.setdefault(remark, []).append(standing.name)
    on_players = [f"Note on {join_with_and(names[remark])}: {remark}" for remark in names]
    return on_players + [f"Note: {remark}" for remark in result.remarks]
