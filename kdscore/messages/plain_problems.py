"""Problems in everyday words for the players, without file names, codes or technical terms."""

from collections.abc import Iterator

from kdscore.editions.rules import Rules
from kdscore.formats.retakes import retake_advice
from kdscore.language import tr, tr_count, tr_later
from kdscore.messages import problems
from kdscore.messages.misplays import how_to_settle, misplay_stakes, ruling
from kdscore.messages.problems import likely_cause, new_winner, words_for
from kdscore.messages.terms import labelled, nouns, rows_of, square_name, titled, where
from kdscore.model import facts
from kdscore.model.problem import Code, Fix, Problem, Slip
from kdscore.referee.result import GameResult, Standing


def what_is_wrong(problem: Problem, rules: Rules) -> str:
    """Return a sentence that tells the players what the problem is.

    Where the exact message of `check` is plain enough, that message is used.
    """
    values = {"player": problem.player, **nouns(rules)}
    match problem.code, problem.facts:
        case _, facts.Unsure(reason, is_hopeless=True):
            return retake_advice(reason, str(problem.player))
        case Code.TOO_LARGE, _ if isinstance(problem.cause, facts.ForgottenRule):
            return f"{likely_cause(problem)} {words_for(problem, rules).message}."
        case _ if isinstance(problem.cause, facts.SameKingdom):
            return likely_cause(problem)
        case Code.NO_CONNECTION, facts.Stranded((domino,)) | facts.BadMove(domino):
            values["first"] = tr(str(domino.first.terrain))
            values["second"] = tr(str(domino.second.terrain))
            if values["first"] == values["second"]:
                return tr(
                    "{player}'s two {first} squares don't touch another {first} square or "
                    "{the_castle}.",
                    **values,
                )
            return tr(
                "{player}'s {first} and {second} domino doesn't touch {the_castle}, or "
                "another {first} or {second} square.",
                **values,
            )
        case Code.NO_CONNECTION, facts.Stranded(dominoes):
            return tr(
                "{count} of {player}'s dominoes aren't joined to {the_castle} by matching squares.",
                count=len(dominoes),
                **values,
            )
        case _, facts.TooManySquares() as shortage:
            return _shortage_sentence(shortage, problem.player, rules)
        case Code.NOT_IN_BOX, _:
            return tr("{player}'s squares don't match the dominoes in the box.", **values)
        case Code.BOX_EXCEEDED, _:
            return tr("Together, the kingdoms need more of some domino than the box has.")
    return f"{words_for(problem, rules).message}."


def _shortage_sentence(shortage: facts.TooManySquares, player: str | None, rules: Rules) -> str:
    """Return the sentence that says that the box has too few of some square.

    `player` is None if it is all the kingdoms together that use too many.
    """
    values = {
        "player": player,
        "square": square_name(shortage.square, rules),
        "used": shortage.used,
    }
    if not shortage.in_box:
        return tr("The box has no square of {square}.", **values)
    if player:
        return tr_count(
            "The box has only {count} square of {square}, but {player} has {used}.",
            "The box has only {count} squares of {square}, but {player} has {used}.",
            shortage.in_box,
            **values,
        )
    return tr_count(
        "The box has only {count} square of {square}, but the kingdoms have {used}.",
        "The box has only {count} squares of {square}, but the kingdoms have {used}.",
        shortage.in_box,
        **values,
    )


_FURTHER_LEFT = tr_later(
    "From column {column} on, is {player}'s row {row} one square further left?"
)
_FURTHER_RIGHT = tr_later(
    "From column {column} on, is {player}'s row {row} one square further right?"
)


def fix_question(fix: Fix, rules: Rules) -> str:
    """Return a likely correction as a question that the players can check on the table."""
    cells = list(fix.changes)
    row, column = cells[0]
    first = fix.changes[cells[0]]
    places = [where(cell) for cell in cells]
    values = {
        "player": fix.player,
        "row": row,
        "column": column,
        "place": places[0],
        "other": places[-1],
    }
    match fix.slip:
        case Slip.SWAP:
            return tr("Are {player}'s {place} and {other} the other way round?", **values)
        case Slip.HOLE_LEFT_OUT if len(fix.left_out) > 1:
            values["place"], values["other"] = map(where, fix.left_out)
            return tr("Were two holes left out, at {player}'s {place} and at {other}?", **values)
        case Slip.HOLE_LEFT_OUT:
            return tr("Was a hole left out at {player}'s {place}?", **values)
        case Slip.SQUARE_LEFT_OUT:
            values["square"] = square_name(first, rules)
            return tr("Was a square of {square} left out at {player}'s {place}?", **values)
        case Slip.ONE_TOO_MANY:
            return tr("Is there one square too many at {player}'s {place}?", **values)
        case Slip.PRINTED_OR_A_PIECE if first and first.pieces:
            values["piece"] = tr(first.pieces[0].name)
            return tr("Is it a piece ({piece}) at {player}'s {place}, and not printed?", **values)
        case Slip.PRINTED_OR_A_PIECE:
            return tr("Is it printed at {player}'s {place}, and no piece?", **values)
        case Slip.ROWS_SWAPPED:
            return tr("Are {player}'s {rows} the other way round?", rows=rows_of(cells), **values)
        case Slip.ROW_SHIFTED:
            return tr(_FURTHER_LEFT if first else _FURTHER_RIGHT, **values)
        case Slip.CROWN_ON_NEIGHBOUR:
            crowned, bare = places if first and first.printed_crowns else reversed(places)
            values |= {"place": crowned, "other": bare}
            return tr("Is {player}'s {crown} at {place}, not at {other}?", **values, **nouns(rules))
    if len(cells) == 1:
        values["square"] = square_name(first, rules)
        return tr("Should {player}'s {place} be {square}?", **values)
    found = (labelled(where(cell), square_name(each, rules)) for cell, each in fix.changes.items())
    return tr(
        "Should {player}'s squares be these? {squares}.", squares=titled("; ".join(found)), **values
    )


def what_was_settled(standing: Standing, rules: Rules) -> str:
    """Return what the table's choice about a misplay did to one kingdom, or "" if nothing."""
    if standing.removed:
        return tr_count(
            "Taken off: {count} misplaced domino, in {rows}.",
            "Taken off: {count} misplaced dominoes, in {rows}.",
            len(standing.removed) // 2,
            rows=rows_of(standing.removed),
        )
    settled = [problem for problem in standing.verdict.problems if problem.settled]
    return f"{what_is_wrong(settled[0], rules)} {ruling('stand')}" if settled else ""


def loose_advice(problem: Problem, result: GameResult) -> Iterator[str]:
    """Yield advice to clear away loose dominoes, if they may explain a photo's problem.

    They may if the photographed kingdom does not fit the frame or the box.
    """
    is_of_a_photo = any(
        s.player.reading.is_of_a_photo and s.name == problem.player for s in result.players
    )
    is_too_large = problem.code == Code.TOO_LARGE and not problem.cause
    fits_no_box = isinstance(problem.facts, facts.Unsure) and problem.facts.reason == "no-fit"
    if is_of_a_photo and (is_too_large or fits_no_box):
        yield tr(
            "Loose dominoes may have been read too. If so, move them away and take another photo."
        )


def what_to_do(problem: Problem, result: GameResult, most_fixes: int) -> Iterator[str]:
    """Yield the advice to show below a problem in the report of `score`, the likeliest first."""
    rules = result.game.rules
    cause = likely_cause(problem)
    if problem.settled:
        yield f"{ruling(problem.settled)} {misplay_stakes(result)}".strip()
        return
    if problem.is_shown_by_the_box:
        yield tr(problems.LOOKS_LEGAL)
    yield from loose_advice(problem, result)
    in_doubt = any(s.player.reading.doubts and s.name == problem.player for s in result.players)
    if in_doubt and problem.code not in (Code.UNSURE_SQUARE, Code.TOO_LARGE):
        return  # the photo's doubt comes first, and may be the reason
    if problem.asks_for_a_retake or isinstance(problem.cause, facts.SameKingdom):
        return
    if isinstance(problem.cause, facts.ForgottenRule):
        if problem.code == Code.TOO_LARGE:  # `what_is_wrong` has asked about the rule already
            yield problems.how_to_add(problem.cause.rule)
            return
        cause += f" {problems.how_to_add(problem.cause.rule)}"
    if cause and problem.cause_comes_first:
        yield cause
    for fix in problem.fixes[:most_fixes]:
        yield f"{fix_question(fix, rules)} {new_winner(fix)}".strip()
    if cause and not problem.cause_comes_first:
        yield cause
    yield from _if_the_table_is_as_shown(problem, result)


def _if_the_table_is_as_shown(problem: Problem, result: GameResult) -> Iterator[str]:
    """Yield the advice for a problem in case none of the suggested corrections is right."""
    if problem.is_a_misplay:
        yield from how_to_settle(problem, result)
    elif isinstance(problem.facts, facts.Unsure):
        yield problems.doubt_advice(problem.facts)
    elif not problem.fixes or problem.code in (Code.NOT_IN_BOX, Code.BOX_EXCEEDED):
        yield words_for(problem, result.game.rules).hint
