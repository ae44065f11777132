"""The sums and the verdict in words, the same on the screen, on the score sheet and in JSON."""

from dataclasses import replace

from kdscore.editions.rules import QUESTS, TIEBREAKS, Rules
from kdscore.messages.problems import in_words
from kdscore.model.box import Domino
from kdscore.model.edition import Kind
from kdscore.model.kingdom import Kingdom, Territory
from kdscore.model.problem import Note, Topic
from kdscore.model.result import Result
from kdscore.model.score import LineItem, Score
from kdscore.model.text import join_with_and, pluralise

_REMARKS = {
    Topic.ROOM_BESIDE_CASTLE: (
        "There is room beside the {castle}, where any domino fits. "
        "The game is unfinished, or a discard was not allowed."
    ),
    Topic.FRAME_RULING: (
        "{detail} is earned by our ruling that the {size}×{size} frame lies where it scores best. "
        "Some scorers go by the occupied squares, and would deny it."
    ),
    Topic.HALF_ENTERED: "This game was not entered to its end. To go on, run kdscore enter on it.",
    Topic.UNREAD_TEXT: "This text is no name, row or setting, so it was left out: '{detail}'.",
    Topic.RULE_IN_TITLE: (
        "The title mentions {detail}, but that rule is not in play. "
        "To count it, add --{detail} or the line 'Rules: {detail}'."
    ),
    Topic.TYPO_SEARCH_CUT_SHORT: (
        "The search for typing slips was cut short, so it may have missed a fix."
    ),
}


def with_words(result: Result) -> Result:
    """The result with the message and hint of every problem, and every remark, written."""
    rules = result.game.rules

    def remarks(notes: tuple[Note, ...]) -> tuple[str, ...]:
        words = {"size": rules.size, "castle": rules.game.nouns.castle}
        return tuple(_REMARKS[note.topic].format(detail=note.detail, **words) for note in notes)

    result = result.with_problems(lambda problem: in_words(problem, rules))
    players = tuple(replace(each, remarks=remarks(each.notes)) for each in result.players)
    return replace(result, players=players, remarks=remarks(result.notes))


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
        f"{dominoes}{'.5' if odd else ''} of {rules.dominoes_each} dominoes",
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
    """The sum of everything besides the territories."""
    return [item_sum(item) for source in score.sources for item in source.items]


def addition(score: Score) -> str:
    """`20 + 6 + 10 = `, or nothing when there is nothing to add."""
    terms = [*(territory.points for territory in score.territories), *score.bonuses.values()]
    earned = [str(term) for term in terms if term]
    return f"{' + '.join(earned)} = " if len(earned) > 1 else ""


def domino_name(domino: Domino) -> str:
    """`W1-F (19)`."""
    return f"{domino} ({domino.number})" if domino.number else str(domino)


def ordinal(rank: int) -> str:
    return f"{rank}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(rank, 'th') }"


def outcome(result: Result) -> str:
    """Who won, and what decided it."""
    first, *others = result.ranked
    best, points = first.score, pluralise(first.score.total, "point")
    if not others:
        return f"{first.name} scores {points}."
    rival, second = others[0].name, others[0].score
    largest = pluralise(best.largest_territory, "square")
    match result.decided_by:
        case "score":
            return (
                f"{first.name} wins with {points}, {best.total - second.total} more than {rival}."
            )
        case "largest-territory":
            return (
                f"{first.name} wins the tie at {points} with the largest territory: "
                f"{largest} against {rival}'s {second.largest_territory}."
            )
        case "crowns":
            return (
                f"{first.name} wins the tie at {points} with the most crowns: "
                f"{best.crowns} against {rival}'s {second.crowns}. "
                f"The largest territories are equal, at {largest}."
            )
    level = [points, f"a largest territory of {largest}"]
    if "crowns" in TIEBREAKS[result.game.rules.tiebreak]:
        level.append(pluralise(best.crowns, "crown"))
    return f"{join_with_and(result.winners)} share the victory: each has {join_with_and(level)}."


def legality(result: Result) -> str:
    """Whether the result stands."""
    if problems := result.all_problems:
        at_stake = any(p.likeliest_fix and p.likeliest_fix.changes_winner for p in problems)
        stakes = " The winner may change." if at_stake else ""
        return (
            f"The result is provisional: {pluralise(len(problems), 'problem')} to settle.{stakes}"
        )
    if len(result.players) == 1:
        return "The kingdom is legal."
    return f"Every kingdom is legal{', and all come from one box' if result.one_box else ''}."


def notes(result: Result) -> list[str]:
    """Each remark once, with the players that it is about."""
    names: dict[str, list[str]] = {}
    for standing in result.players:
        for remark in standing.remarks:
            names.setdefault(remark, []).append(standing.name)
    on_players = [f"Note on {join_with_and(names[remark])}: {remark}" for remark in names]
    return on_players + [f"Note: {remark}" for remark in result.remarks]
