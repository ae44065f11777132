"""The sentences shown in place of a winner, while an open question could change who wins."""

from collections.abc import Iterator

from kdscore.language import tr, tr_later
from kdscore.messages.misplays import dominoes_of, how_it_would_end
from kdscore.messages.plain_problems import fix_question
from kdscore.messages.problems import likely_cause
from kdscore.messages.terms import listed, nouns, points
from kdscore.model.facts import ForgottenRule
from kdscore.model.problem import Fix
from kdscore.referee.outcomes import (
    AwardGiven,
    Explanation,
    FramePlayed,
    Possibility,
    TieWon,
    Unknown,
)
from kdscore.referee.result import GameResult

_MOST_POSSIBILITIES_TOLD = 3
_UNKNOWNS = {
    Unknown.HALF_ENTERED: tr_later("The game has not been entered to its end."),
    Unknown.POOR_PHOTO: tr_later("A photo must be taken again."),
    Unknown.SLIPS_NOT_SOUGHT: tr_later("Looking for slips..."),
    Unknown.TOO_MANY_QUESTIONS: tr_later("Too many questions are open. Settle some of them first."),
}


def not_settled(result: GameResult) -> str:
    """Return sentences on who leads a game whose winner is open, and what the result depends on."""
    values = {"players": listed(result.winners), "points": points(result.ranked[0].score.total)}
    if len(result.winners) == 1:
        lead = tr("{players} leads, but the winner is not settled.", **values)
    else:
        lead = tr("{players} are level at {points}, and the winner is not settled.", **values)
    return " ".join([lead, *_what_it_depends_on(result)])


def _what_it_depends_on(result: GameResult) -> Iterator[str]:
    """Yield sentences on why a game's winner is open, and on how else the game could end."""
    prospects = result.prospects
    if prospects.unknown:
        yield tr(_UNKNOWNS[prospects.unknown])
        return
    for problem in result.open_problems:
        if problem.is_a_misplay and isinstance(problem.cause, ForgottenRule):
            yield likely_cause(problem)
            return
    others = prospects.other_winners
    if result.has_an_open_tie:
        yield tr("It depends on whose largest {territory} is bigger.", **nouns(result.game.rules))
        others = tuple(each for each in others if not isinstance(each.answers[0], TieWon))
    for possibility in others[:_MOST_POSSIBILITIES_TOLD]:
        yield from _under_these_answers(possibility, result)
    for name in prospects.unexplained:
        if name in result.winners:
            yield tr("{player}'s kingdom has a problem that could change its score.", player=name)


def _under_these_answers(possibility: Possibility, result: GameResult) -> Iterator[str]:
    """Yield a question for each fix among the answers, and then a sentence on who would win."""
    rules = result.game.rules
    conditions = []
    for answer in possibility.answers:
        match answer:
            case Fix():
                yield fix_question(answer, rules)
                conditions.append(tr("that were so"))
            case Explanation():
                dominoes = dominoes_of(answer, result)
                conditions.append(tr("{dominoes} were taken off", dominoes=dominoes))
            case AwardGiven(award, name):
                conditions.append(tr("{player} had {award}", player=name, award=tr(award.title)))
            case TieWon(name):
                largest = tr("{player} had the largest {territory}", player=name, **nouns(rules))
                conditions.append(largest)
            case FramePlayed(size):
                conditions.append(tr("the frame were {size}×{size}", size=size))
    yield tr(
        "If {conditions}, {outcome}.",
        conditions=listed(dict.fromkeys(conditions)),
        outcome=how_it_would_end(possibility.outcome),
    )
