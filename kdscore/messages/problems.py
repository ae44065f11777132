"""A problem in exact words, for `check`, the JSON and the library: what, and what to do.

Those that a family reads too are translated. `plain_problems` rewords the others.
"""

from dataclasses import replace

from kdscore.editions.rules import EDITIONS, Rules
from kdscore.language import tr, tr_count, tr_later
from kdscore.messages.terms import counted, listed, nouns, rows_of, where
from kdscore.model import facts
from kdscore.model.box import Domino
from kdscore.model.problem import Code, Fix, Problem, Slip
from kdscore.model.square import spell
from kdscore.model.text import join_with_or

_COUNT_AGAIN = tr_later("Count them on the table again.")
_COMPARE = tr_later("Compare the marked squares with the table.")
SAME_KINGDOM = tr_later("{players} have the same kingdom. Was it given twice?")
OTHER_TILES = tr_later("If the table is as shown, with tiles from elsewhere, add --any-dominoes.")

Words = tuple[str, str]
"""A message, without its full stop, and a hint."""


def in_words(problem: Problem, rules: Rules) -> Problem:
    """The problem with its message and its hint written."""
    message, hint = words_for(problem, rules)
    if not problem.player:  # the library checks a kingdom on its own
        message = message.replace("_'s", "The")
    if isinstance(problem.cause, facts.ForgottenRule):
        hint = how_to_add(problem.cause.rule)
    return replace(problem, message=message, hint=f"{likely_cause(problem)} {hint}".strip())


def words_for(problem: Problem, rules: Rules) -> Words:
    player = problem.player or "_"
    return (
        _about_a_move(problem, player, rules)
        or _about_the_draft(problem)
        or _about_the_table(problem, rules)
        or _about_a_photo(problem, player)
        or _about_the_box(problem, player)
        or _about_a_grid(problem, player, rules)
    )


def likely_cause(problem: Problem) -> str:
    """The cause as a question, or nothing."""
    match problem.cause:
        case facts.ForgottenRule(rule):
            return tr("Did you play {rule}?", rule=tr(EDITIONS[rule].title))
        case facts.MissingLine("row", typed):
            return tr("Only {count} rows: is a row missing?", count=typed)
        case facts.MissingLine(_, typed):
            return tr("Only {count} columns: is one missing?", count=typed)
        case facts.SameKingdom(one, other):
            return tr(SAME_KINGDOM, players=listed([one, other]))
        case facts.HiddenMisplay(player, cells):
            return tr(
                "A misplay in {player}'s {rows} would explain it.",
                player=player,
                rows=rows_of(cells),
            )
    return ""


def how_to_add(rule: str) -> str:
    return tr("Then add {option}.", option=f"--{rule}")


def _about_a_grid(problem: Problem, player: str, rules: Rules) -> Words:
    values, count = {"player": player, "size": rules.size, **nouns(rules)}, len(problem.cells)
    match problem.code, problem.facts:
        case Code.NO_CASTLE, _:
            return tr("{player}'s kingdom has no {castle}", **values), tr(
                "Write C where it stands."
            )
        case Code.MANY_CASTLES, _:
            castles = counted(count, rules.game.nouns.castle)
            hint = tr("Keep one C. If these are several kingdoms, put a name line above each.")
            return tr("{player}'s kingdom has {castles}", castles=castles, **values), hint
        case _, facts.Oversize(height, width):
            values |= {"rows": counted(height, "row"), "columns": counted(width, "column")}
            return tr(
                "{player}'s kingdom is {rows} by {columns}, but must fit {size}×{size}", **values
            ), tr(_COMPARE)
        case Code.DETACHED, _:
            message = tr_count(
                "{player}'s kingdom has {count} square cut off from {the_castle}",
                "{player}'s kingdom has {count} squares cut off from {the_castle}",
                count,
                **values,
            )
            return message, f"{tr('Corners do not join.')} {tr(_COMPARE)}"
        case _, facts.Stranded(dominoes):
            return _stranded(dominoes, rows_of(problem.cells), player, rules.game.nouns.castle)
        case Code.NOT_DOMINOES, _:
            message = tr_count(
                "{player}'s squares do not pair up into dominoes: {count} is left over",
                "{player}'s squares do not pair up into dominoes: {count} are left over",
                count,
                **values,
            )
            return message, tr("Look for a square that is missing, extra or in the wrong place.")
    # A check of an edition's own may bring its words.
    return problem.message or f"The rule '{problem.code}' is broken", problem.hint or tr(_COMPARE)


def _stranded(dominoes: tuple[Domino, ...], rows: str, player: str, castle: str) -> Words:
    message, them = _unconnected(dominoes[0], player, castle), "it"
    if (count := len(dominoes)) > 1:
        message = f"{player}'s kingdom has {count} dominoes with no matching path to the {castle}"
        them = "them"
    return message, f"No order of play reaches {them}. If the table looks different, check {rows}."


def _unconnected(domino: Domino, player: str, castle: str) -> str:
    terrains = [str(half.terrain) for half in domino.halves]
    number = f" ({domino.number})" if domino.number else ""
    return (
        f"{player}'s {'-'.join(terrains)} domino{number} touches neither the {castle} "
        f"nor any other {join_with_or(dict.fromkeys(terrains))}"
    )


def _about_the_box(problem: Problem, player: str) -> Words | None:
    if problem.code == Code.BOX_UNPROVEN:
        message = tr("The search could not settle whether the kingdoms all come from one box")
        return message, tr(
            "Each was checked on its own. To do without this check, add --any-dominoes."
        )
    if problem.code not in (Code.NOT_IN_BOX, Code.BOX_EXCEEDED):
        return None
    alone = problem.code == Code.NOT_IN_BOX
    match problem.facts:
        case facts.TooManySquares(square, _, 0):
            reason = f"no domino has {square} on it"
        case facts.TooManySquares(square, used, in_box):
            reason = f"there are {used} {square} squares, but the box has only {in_box}"
        case facts.TooManyDominoes(domino, used, in_box):
            reason = f"they need {used} {domino} dominoes, but it has only {in_box}"
        case _ if problem.cells:
            reason = "its squares do not pair up into real dominoes"
        case _ if alone:
            reason = "however it is cut, it needs more of some domino than there are"
        case _:
            reason = "however they are cut, they need more of some domino than there are"
    whole = (
        f"{player}'s kingdom cannot come from the"
        if alone
        else "The kingdoms cannot all come from one"
    )
    return f"{whole} box: {reason}", tr(OTHER_TILES)


def _about_the_table(problem: Problem, rules: Rules) -> Words | None:
    too_many = tr_later("There are {things}, but the box has only {most}")
    match problem.facts:
        case facts.TooManyPlayers(players):
            message = tr(
                "There are {count} players, but these rules allow {most}",
                count=players,
                most=rules.most_players,
            )
            return message, tr("The kingdoms were not checked against one box.")
        case facts.TooManyPieces(piece, used):
            return tr(too_many, things=counted(used, piece.name), most=piece.in_box), tr(
                _COUNT_AGAIN
            )
        case facts.TooManyCounted(name, used, in_box):
            return tr(too_many, things=counted(used, name.removesuffix("s")), most=in_box), tr(
                _COUNT_AGAIN
            )
        case facts.PieceWithoutSource(player, piece, used, source, sources):
            values = {"player": player, "tokens": counted(used, piece.name), "square": source}
            message = tr_count(
                "{player} has {tokens}, but {count} square marked {square}",
                "{player} has {tokens}, but {count} squares marked {square}",
                sources,
                **values,
            )
            return message, f"{tr('Each token comes from a square of its own.')} {tr(_COUNT_AGAIN)}"
        case facts.AwardInDoubt() as award:
            return _about_an_award(award)
    return None


def _about_an_award(award: facts.AwardInDoubt) -> Words:
    values = {"award": tr(award.title), "things": tr(award.measured), "claim": award.claim}
    values["leaders"] = listed(award.leaders or [""])
    if not award.claimants and award.by_hand:
        return (
            tr(
                "A score counted by hand does not show its {things}, so nobody scores {award} yet",
                **values,
            ),
            tr(
                "Write '{claim}' for the player who has it, beside a kingdom or a 'score'.",
                **values,
            ),
        )
    if not award.claimants:
        return (
            tr("{leaders} tie for the most {things}, so nobody scores {award} yet", **values),
            tr("Write '{claim}' for the player who has it.", **values),
        )
    if not (unearned := [n for n in award.claimants if n not in award.leaders + award.by_hand]):
        return tr(
            "{players} cannot all have {award}", players=listed(award.claimants), **values
        ), tr("Keep one claim.")
    values["player"] = unearned[0]
    if award.leaders:
        message = tr("{player} cannot have {award}: the most {things} are with {leaders}", **values)
    else:
        message = tr("{player} cannot have {award}: nobody has any {things}", **values)
    return message, tr("Count the {things} again, or remove the claim.", **values)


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
    """Whether a photo's doubt matters to the winner."""
    if doubt.could_change_winner:
        return tr("This could change the winner.")
    return tr("This does not change the winner.")


def doubt_advice(doubt: facts.Unsure) -> str:
    if doubt.reason == "unknown-tile":
        return tr("If this is Queendomino or Origins, type the kingdom with kdscore enter.")
    return tr("Take another photo, or correct it with kdscore enter.")


def _about_a_photo(problem: Problem, player: str) -> Words | None:
    if not isinstance(doubt := problem.facts, facts.Unsure):
        return None
    places = (
        listed(map(where, problem.cells))
        if 0 < len(problem.cells) < 3
        else tr("the marked squares")
    )
    message = tr(_DOUBTS.get(doubt.reason, _DOUBTS["unconfirmed"]), player=player, places=places)
    return message, f"{doubt_stakes(doubt)} {doubt_advice(doubt)}"


def _about_a_move(problem: Problem, player: str, rules: Rules) -> Words | None:
    if not isinstance(problem.facts, facts.BadMove | facts.BadDiscard):
        return None
    domino = problem.facts.domino
    values = {"player": player, "domino": f"{domino.number} ({domino})", "size": rules.size}
    if isinstance(problem.facts, facts.BadDiscard):
        place = [list(cell) for cell in problem.facts.fitted_at]
        hint = tr("It fitted at {place}, so it had to be placed.", place=place)
        return tr("{player} discarded domino {domino}, though it had a legal place", **values), hint
    message = {
        Code.OVERLAP: tr(
            "{player}'s domino {domino} is laid on another square, so it is left out", **values
        ),
        Code.NO_CONNECTION: f"{_unconnected(domino, player, 'castle')} when it is laid",
        Code.TOO_LARGE: tr(
            "{player}'s domino {domino} does not fit the {size}×{size} frame", **values
        ),
    }[Code(problem.code)]
    return message, tr(
        "Check its place: the {half} half comes first, and the castle is [0, 0].", half=domino.first
    )


def _about_the_draft(problem: Problem) -> Words | None:
    match problem.facts:
        case facts.BadLine(line, dominoes, wrong_picks, size, kings):
            wrong = [
                tr_count("{count} pick by {player}", "{count} picks by {player}", n, player=name)
                for name, n in wrong_picks
            ]
            has = counted(dominoes, "domino") if dominoes != size else listed(wrong)
            hint = tr(
                "Each line has {size} dominoes, and each player picks {kings}.",
                size=size,
                kings=kings,
            )
            return tr("Line {line} of the draft has {things}", line=line, things=has), hint
        case facts.TooManyLines(lines, most, rule):
            hint = tr("Remove the extra ones.")
            if rule:
                hint = (
                    f"{likely_cause(replace(problem, cause=facts.ForgottenRule(rule)))} "
                    f"{how_to_add(rule)}"
                )
            return tr(
                "The draft has {count} lines, but this game has only {most}", count=lines, most=most
            ), hint
        case facts.OutOfTurn(player, line, order_before):
            order = listed(f"{name} ({domino.number})" for name, domino in order_before)
            hint = tr("The dominoes of the line before set the order: {order}.", order=order)
            return tr(
                "{player} picked out of turn in line {line} of the draft", player=player, line=line
            ), hint
        case facts.Repeated(domino, line, first_line):
            hint = tr("It was dealt in line {line}. Check both numbers.", line=first_line)
            return tr(
                "Domino {domino} is used again in line {line} of the draft",
                domino=domino.number,
                line=line,
            ), hint
    return None


def suggestions(problem: Problem, most: int, *, with_winner: bool) -> list[str]:
    """The hint and the first few fixes, the likeliest first."""
    fixes = [
        _fix(fix, first=not index, with_winner=with_winner)
        for index, fix in enumerate(problem.fixes[:most])
    ]
    return [problem.hint, *fixes] if problem.cause_comes_first else [*fixes, problem.hint]


def _fix(fix: Fix, *, first: bool, with_winner: bool) -> str:
    cells = list(fix.changes)
    if fix.slip is Slip.SWAP:
        change = f"{where(cells[0])} and {where(cells[1])}: with the two swapped"
    elif len(fix.holes) > 1:
        change = f"{listed(map(where, fix.holes))}: with holes there and the later squares moved on"
    elif fix.slip is Slip.HOLE_LEFT_OUT:
        change = f"{where(cells[0])}: with a hole there and the later squares moved on"
    elif fix.slip is Slip.ROWS_SWAPPED:
        change = f"{rows_of(cells)}: with the two swapped"
    else:
        squares = (
            " ".join(map(spell, fix.changes.values())) if any(fix.changes.values()) else "a hole"
        )
        places = listed(map(where, cells))
        if fix.slip is Slip.ROW_SHIFTED:
            places = f"row {cells[0][0]}, columns {listed(column for _, column in cells)}"
        change = f"{places}: with {squares} there"
    effect = "no problem would be left" if fix.clears_all else "this problem would go away"
    sentence = f"{'Check' if first else 'Or'} {fix.player}'s {change}, {effect}."
    return f"{sentence} {new_winner(fix)}".strip() if with_winner else sentence


def new_winner(fix: Fix) -> str:
    """A sentence on who would win after a fix, if that is somebody else."""
    if not fix.changes_winner:
        return ""
    return tr("That changes the winner: {outcome}.", outcome=would_win(fix.winners))


def would_win(names: tuple[str, ...]) -> str:
    if len(names) == 1:
        return tr("{player} would win", player=names[0])
    return tr("{players} would share the victory", players=listed(names))
