"""The exact message and hint of each problem, for `check`, the JSON and the library.

The messages that a family reads too are translated. `plain_problems` rewords the others.
"""

from dataclasses import replace
from typing import NamedTuple

from kdscore.editions.rules import EDITIONS, Rules
from kdscore.language import tr, tr_count, tr_later
from kdscore.messages.terms import counted, listed, nouns, rows_of, where
from kdscore.model import facts
from kdscore.model.box import Domino
from kdscore.model.problem import Code, Fix, Problem, Slip
from kdscore.model.square import spell
from kdscore.model.text import join_with_or, pluralise

_COUNT_AGAIN = tr_later("Count them on the table again.")
_COMPARE = tr_later("Compare the marked squares with the table.")
SAME_KINGDOM = tr_later("{players} have the same kingdom. Was it given twice?")
LOOKS_LEGAL = tr_later(
    "The kingdom looks legal on its own, but only with a domino that another kingdom must have."
)
OTHER_TILES = tr_later("If the table is as shown, with tiles from elsewhere, add --any-dominoes.")


class Words(NamedTuple):
    """What a problem is, and a hint on what to do about it."""

    message: str  # without its full stop
    hint: str


def in_words(problem: Problem, rules: Rules) -> Problem:
    """Return the problem with its `message` and `hint` filled in, any likely cause included."""
    message, hint = words_for(problem, rules)
    if isinstance(problem.cause, facts.ForgottenRule):
        hint = how_to_add(problem.cause.rule)
    return replace(problem, message=message, hint=f"{likely_cause(problem)} {hint}".strip())


def words_for(problem: Problem, rules: Rules) -> Words:
    """Return the message and the hint for a problem, without its likely cause."""
    return (
        _about_a_move(problem, rules)
        or _about_the_draft(problem)
        or _about_the_table(problem, rules)
        or _about_a_photo(problem)
        or _about_the_box(problem)
        or _about_a_grid(problem, rules)
    )


def likely_cause(problem: Problem) -> str:
    """Return a problem's likely cause as a question to the user, or "" if it has none."""
    match problem.cause:
        case facts.ForgottenRule(rule):
            return _did_you_play(rule)
        case facts.MissingLine("row", typed):
            return tr("Only {count} rows: is a row missing?", count=typed)
        case facts.MissingLine(_, typed):
            return tr("Only {count} columns: is one missing?", count=typed)
        case facts.SameKingdom(one, other):
            return tr(SAME_KINGDOM, players=listed([one, other]))
    return ""


def _did_you_play(rule: str) -> str:
    """Return the question whether the table played with the rule of this name."""
    return tr("Did you play {rule}?", rule=tr(EDITIONS[rule].title))


def how_to_add(rule: str) -> str:
    """Return the sentence that names the command-line option for a rule."""
    return tr("Then add {option}.", option=f"--{rule}")


def _whose(problem: Problem) -> str:
    """Return `Blue's`, to start an English sentence about a problem's kingdom.

    Return `The` if the problem has no player, as when the library checks a single kingdom.
    """
    return f"{problem.player}'s" if problem.player else "The"


def _about_a_grid(problem: Problem, rules: Rules) -> Words:
    """Return the message and hint for stranded dominoes, a wrong shape, or any other problem."""
    if isinstance(problem.facts, facts.Stranded):
        return _stranded(problem, problem.facts.dominoes, rules.game.nouns.castle)
    words = _about_a_shape(problem, rules)
    if not words:  # an edition's own check may supply the message and the hint
        message = problem.message or f"The rule '{problem.code}' is broken"
        return Words(message, problem.hint or tr(_COMPARE))
    if not problem.player:
        return words._replace(message=_about_a_shape_without_a_player(problem, rules))
    return words


def _about_a_shape(problem: Problem, rules: Rules) -> Words | None:
    """Return the message and hint for a problem with a kingdom's shape, or None for any other.

    That covers its castle, size, detached or unpaired squares, and a wrong `taken-off`.
    """
    values = {"player": problem.player, "size": rules.size, **nouns(rules)}
    count = len(problem.cells)
    match problem.code, problem.facts:
        case Code.NO_CASTLE, _:
            message = tr("{player}'s kingdom has no {castle}", **values)
            return Words(message, tr("Write C where it stands."))
        case Code.MANY_CASTLES, _:
            castles = counted(count, rules.game.nouns.castle)
            message = tr("{player}'s kingdom has {castles}", castles=castles, **values)
            hint = tr("Keep one C. If these are several kingdoms, put a name line above each.")
            return Words(message, hint)
        case _, facts.Oversize(height, width):
            values |= {"rows": counted(height, "row"), "columns": counted(width, "column")}
            message = tr(
                "{player}'s kingdom is {rows} by {columns}, but must fit {size}×{size}", **values
            )
            return Words(message, tr(_COMPARE))
        case Code.DETACHED, _:
            message = tr_count(
                "{player}'s kingdom has {count} square cut off from {the_castle}",
                "{player}'s kingdom has {count} squares cut off from {the_castle}",
                count,
                **values,
            )
            return Words(message, f"{tr('Corners do not join.')} {tr(_COMPARE)}")
        case Code.BAD_TAKEN_OFF, _:
            message = tr("The squares to take off {player}'s kingdom explain no misplay", **values)
            hint = tr("They are still scored. Correct 'taken-off', or remove it.")
            return Words(message, hint)
        case Code.NOT_DOMINOES, _:
            message = tr_count(
                "{player}'s squares do not pair up into dominoes: {count} is left over",
                "{player}'s squares do not pair up into dominoes: {count} are left over",
                count,
                **values,
            )
            hint = tr("Look for a square that is missing, extra or in the wrong place.")
            return Words(message, hint)
    return None


def _about_a_shape_without_a_player(problem: Problem, rules: Rules) -> str:
    """Return the message for a problem with the shape of a kingdom that has no player.

    Only the library gives these messages, so they are not translated.
    """
    castle = rules.game.nouns.castle
    count = len(problem.cells)
    match problem.code, problem.facts:
        case Code.NO_CASTLE, _:
            return f"The kingdom has no {castle}"
        case Code.MANY_CASTLES, _:
            return f"The kingdom has {pluralise(count, castle)}"
        case _, facts.Oversize(height, width):
            size = f"{pluralise(height, 'row')} by {pluralise(width, 'column')}"
            return f"The kingdom is {size}, but must fit {rules.size}×{rules.size}"
        case Code.DETACHED, _:
            return f"The kingdom has {pluralise(count, 'square')} cut off from the {castle}"
    verb = "is" if count == 1 else "are"
    return f"The squares do not pair up into dominoes: {count} {verb} left over"


def _stranded(problem: Problem, dominoes: tuple[Domino, ...], castle: str) -> Words:
    """Return the message and hint for dominoes that no order of laying connects to the castle.

    `castle` is the game's word for the castle.
    """
    advice = f"If the table looks different, check {rows_of(problem.cells)}."
    if problem.is_shown_by_the_box:
        advice = f"{tr(LOOKS_LEGAL)} {advice}"
    if len(dominoes) == 1:
        message = _unconnected(problem, dominoes[0], castle)
        return Words(message, f"No order of play reaches it. {advice}")
    message = (
        f"{_whose(problem)} kingdom has {len(dominoes)} dominoes with no matching path to the "
        f"{castle}"
    )
    return Words(message, f"No order of play reaches them. {advice}")


def _unconnected(problem: Problem, domino: Domino, castle: str) -> str:
    """Return the message that a domino touches neither the castle nor its own terrain."""
    terrains = [str(half.terrain) for half in domino.halves]
    number = f" ({domino.number})" if domino.number else ""
    return (
        f"{_whose(problem)} {'-'.join(terrains)} domino{number} touches neither the {castle} "
        f"nor any other {join_with_or(dict.fromkeys(terrains))}"
    )


def _about_the_box(problem: Problem) -> Words | None:
    """Return the message and hint for a problem with the box of dominoes, or None for any other."""
    if problem.code == Code.BOX_UNPROVEN:
        message = tr("The search could not settle whether the kingdoms all come from one box")
        hint = tr("Each was checked on its own. To do without this check, add --any-dominoes.")
        return Words(message, hint)
    if problem.code == Code.NOT_IN_BOX:
        message = f"{_whose(problem)} kingdom cannot come from the box"
    elif problem.code == Code.BOX_EXCEEDED:
        message = "The kingdoms cannot all come from one box"
    else:
        return None
    return Words(f"{message}: {_what_the_box_lacks(problem)}", tr(OTHER_TILES))


def _what_the_box_lacks(problem: Problem) -> str:
    """Return a clause that says why the box cannot supply a kingdom, or all the kingdoms."""
    match problem.facts:
        case facts.TooManySquares(square, _, 0):
            return f"no domino has {square} on it"
        case facts.TooManySquares(square, used, in_box):
            return f"there are {used} {square} squares, but the box has only {in_box}"
        case facts.TooManyDominoes(domino, used, in_box):
            return f"they need {used} {domino} dominoes, but it has only {in_box}"
    if problem.cells:
        return "its squares do not pair up into real dominoes"
    if problem.code == Code.NOT_IN_BOX:
        return "however it is cut, it needs more of some domino than there are"
    return "however they are cut, they need more of some domino than there are"


def _about_the_table(problem: Problem, rules: Rules) -> Words | None:
    """Return the message and hint for too many players or pieces, or for an award in doubt.

    Return None for any other problem.
    """
    too_many = tr_later("There are {things}, but the box has only {most}")
    match problem.facts:
        case facts.TooManyPlayers(players):
            message = tr(
                "There are {count} players, but these rules allow {most}",
                count=players,
                most=rules.most_players,
            )
            return Words(message, tr("The kingdoms were not checked against one box."))
        case facts.TooManyPieces(piece, used):
            message = tr(too_many, things=counted(used, piece.name), most=piece.in_box)
            return Words(message, tr(_COUNT_AGAIN))
        case facts.TooManyCounted(name, used, in_box):
            message = tr(too_many, things=counted(used, name.removesuffix("s")), most=in_box)
            return Words(message, tr(_COUNT_AGAIN))
        case facts.PieceWithoutSource(player, piece, used, source, sources):
            values = {"player": player, "tokens": counted(used, piece.name), "square": source}
            message = tr_count(
                "{player} has {tokens}, but {count} square marked {square}",
                "{player} has {tokens}, but {count} squares marked {square}",
                sources,
                **values,
            )
            rule = tr("Each token comes from a square of its own.")
            return Words(message, f"{rule} {tr(_COUNT_AGAIN)}")
        case facts.AwardInDoubt() as award:
            return _about_an_award(award)
    return None


def _about_an_award(award: facts.AwardInDoubt) -> Words:
    """Return the message and hint for an award that is claimed wrongly or has no known holder."""
    values = {"award": tr(award.title), "things": tr(award.measured), "claim": award.claim}
    values["leaders"] = listed(award.leaders or [""])
    if not award.claimants and award.by_hand:
        message = tr(
            "A score counted by hand does not show its {things}, so nobody scores {award} yet",
            **values,
        )
        hint = tr(
            "Write '{claim}' for the player who has it, beside a kingdom or a 'score'.", **values
        )
        return Words(message, hint)
    if not award.claimants:
        message = tr("{leaders} tie for the most {things}, so nobody scores {award} yet", **values)
        return Words(message, tr("Write '{claim}' for the player who has it.", **values))
    unearned = [name for name in award.claimants if name not in award.leaders + award.by_hand]
    if not unearned:
        message = tr("{players} cannot all have {award}", players=listed(award.claimants), **values)
        return Words(message, tr("Keep one claim."))
    values["player"] = unearned[0]
    if award.leaders:
        message = tr("{player} cannot have {award}: the most {things} are with {leaders}", **values)
    else:
        message = tr("{player} cannot have {award}: nobody has any {things}", **values)
    return Words(message, tr("Count the {things} again, or remove the claim.", **values))


_DOUBTS = {
    "close-call": tr_later("{player}'s photo could be read in more than one way at {places}"),
    "hidden": tr_later("{player}'s photo does not show {places} clearly"),
    "edge": tr_later("{player}'s photo may not show the whole kingdom: it ends close to {places}"),
    "unknown-tile": tr_later(
        "{player}'s photo shows something that kdscore does not know at {places}"
    ),
    "no-fit": tr_later(
        "{player}'s photo does not read as dominoes from the box, and is least clear at {places}"
    ),
    "loose": tr_later(
        "{player}'s photo shows loose dominoes beside {places}, and they are not counted"
    ),
    "steep": tr_later("{player}'s photo is taken from too low to be sure of {places}"),
    "small": tr_later("{player}'s photo is too small to be sure of {places}"),
    "oversize": tr_later(
        "{player}'s photo shows more than one frame can hold, so {places} may be a neighbour's"
    ),
    "expansion": tr_later(
        "{player}'s photo cannot show kdscore the expansion's pieces, which may be at {places}"
    ),
    "unconfirmed": tr_later("{player}'s photo left {places} in doubt"),
}


def doubt_stakes(doubt: facts.Unsure) -> str:
    """Return a sentence on whether a photo's doubt could change the winner, or "" if unknown."""
    if doubt.could_change_winner is None:
        return ""
    if doubt.could_change_winner:
        return tr("This could change the winner.")
    return tr("This does not change the winner.")


def doubt_advice(doubt: facts.Unsure) -> str:
    """Return the sentence that says what to do about a photo's doubt."""
    if doubt.reason == "unknown-tile":
        return tr("If this is Queendomino or Origins, type the kingdom with kdscore enter.")
    return tr("Take another photo, or correct it with kdscore enter.")


def _about_a_photo(problem: Problem) -> Words | None:
    """Return the message and hint for a photo's doubt, or None for any other problem."""
    doubt = problem.facts
    if not isinstance(doubt, facts.Unsure):
        return None
    places = tr("the marked squares")
    if len(problem.cells) in (1, 2):
        places = listed(map(where, problem.cells))
    sentence = _DOUBTS.get(doubt.reason, _DOUBTS["unconfirmed"])
    message = tr(sentence, player=problem.player, places=places)
    return Words(message, f"{doubt_stakes(doubt)} {doubt_advice(doubt)}".strip())


def _about_a_move(problem: Problem, rules: Rules) -> Words | None:
    """Return the message and hint for a record's illegal move or discard, or else None."""
    if not isinstance(problem.facts, facts.BadMove | facts.BadDiscard):
        return None
    domino = problem.facts.domino
    values = {"player": problem.player, "domino": f"{domino.number} ({domino})", "size": rules.size}
    if isinstance(problem.facts, facts.BadDiscard):
        message = tr("{player} discarded domino {domino}, though it had a legal place", **values)
        place = [list(cell) for cell in problem.facts.fitted_at]
        return Words(message, tr("It fitted at {place}, so it had to be placed.", place=place))
    if problem.code == Code.OVERLAP:
        message = tr(
            "{player}'s domino {domino} is laid on another square, so it is left out", **values
        )
    elif problem.code == Code.TOO_LARGE:
        message = tr("{player}'s domino {domino} does not fit the {size}×{size} frame", **values)
    else:
        message = f"{_unconnected(problem, domino, 'castle')} when it is laid"
    hint = tr(
        "Check its place: the {half} half comes first, and the castle is [0, 0].", half=domino.first
    )
    return Words(message, hint)


def _about_the_draft(problem: Problem) -> Words | None:
    """Return the message and hint for a fault in a record's dealing or picking, or else None."""
    match problem.facts:
        case facts.BadLine(line, dominoes, wrong_picks, size, kings):
            wrong = [
                tr_count("{count} pick by {player}", "{count} picks by {player}", n, player=name)
                for name, n in wrong_picks
            ]
            has = counted(dominoes, "domino") if dominoes != size else listed(wrong)
            message = tr("Line {line} of the draft has {things}", line=line, things=has)
            hint = tr(
                "Each line has {size} dominoes, and each player picks {kings}.",
                size=size,
                kings=kings,
            )
        case facts.TooManyLines(lines, most, rule):
            message = tr(
                "The draft has {count} lines, but this game has only {most}", count=lines, most=most
            )
            hint = tr("Remove the extra ones.")
            if rule:
                hint = f"{_did_you_play(rule)} {how_to_add(rule)}"
        case facts.OutOfTurn(player, line, order_before):
            message = tr(
                "{player} picked out of turn in line {line} of the draft", player=player, line=line
            )
            order = listed(f"{name} ({domino.number})" for name, domino in order_before)
            hint = tr("The dominoes of the line before set the order: {order}.", order=order)
        case facts.Repeated(domino, line, first_line):
            message = tr(
                "Domino {domino} is used again in line {line} of the draft",
                domino=domino.number,
                line=line,
            )
            hint = tr("It was dealt in line {line}. Check both numbers.", line=first_line)
        case _:
            return None
    return Words(message, hint)


def suggestions(problem: Problem, most: int, *, with_winner: bool) -> list[str]:
    """Return a problem's hint and a sentence for each of up to `most` fixes, the likeliest first.

    With `with_winner`, a fix that changes the winner says so.
    """
    fixes: list[str] = []
    for fix in problem.fixes[:most]:
        opening = "Or" if fixes else "Check"
        effect = "no problem would be left" if fix.clears_all else "this problem would go away"
        sentence = f"{opening} {fix.player}'s {_change_of(fix)}, {effect}."
        if with_winner and fix.changes_winner:
            sentence += f" {new_winner(fix)}"
        fixes.append(sentence)
    return [problem.hint, *fixes] if problem.cause_comes_first else [*fixes, problem.hint]


def _change_of(fix: Fix) -> str:
    """Return where a fix applies and what it changes, as in `row 1, column 2: with W1 there`."""
    cells = list(fix.changes)
    if fix.slip is Slip.SWAP:
        return f"{where(cells[0])} and {where(cells[1])}: with the two swapped"
    if len(fix.left_out) > 1:
        places = listed(map(where, fix.left_out))
        return f"{places}: with holes there and the later squares moved on"
    if fix.slip is Slip.SQUARE_LEFT_OUT:
        square = spell(fix.changes[cells[0]])
        return f"{where(cells[0])}: with {square} there and the later squares moved on"
    if fix.slip is Slip.HOLE_LEFT_OUT:
        return f"{where(cells[0])}: with a hole there and the later squares moved on"
    if fix.slip is Slip.ONE_TOO_MANY:
        return f"{where(cells[0])}: without that square and with the later squares moved back"
    if fix.slip is Slip.ROWS_SWAPPED:
        return f"{rows_of(cells)}: with the two swapped"
    squares = "a hole"
    if any(fix.changes.values()):
        squares = " ".join(map(spell, fix.changes.values()))
    places = listed(map(where, cells))
    if fix.slip is Slip.ROW_SHIFTED:
        places = f"row {cells[0][0]}, columns {listed(column for _, column in cells)}"
    return f"{places}: with {squares} there"


def new_winner(fix: Fix) -> str:
    """Return a sentence on who would win after a fix, or "" if the winner stays the same."""
    if not fix.changes_winner:
        return ""
    return tr("That changes the winner: {outcome}.", outcome=would_win(fix.winners))


def would_win(names: tuple[str, ...]) -> str:
    """Return a clause that says that this player would win, or these would share the victory."""
    if len(names) == 1:
        return tr("{player} would win", player=names[0])
    return tr("{players} would share the victory", players=listed(names))
