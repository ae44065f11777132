"""Deciding whether a game's winner is known, by trying every answer to its open questions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from math import prod

from kdscore.editions.game import Game
from kdscore.editions.rules import SMALL_FRAME
from kdscore.model.contestant import Contestant
from kdscore.model.problem import Code, Fix, Problem
from kdscore.model.score import Score
from kdscore.referee.explanations import without
from kdscore.referee.outcomes import (
    Answer,
    AwardGiven,
    Explanation,
    FramePlayed,
    Outcome,
    Possibility,
    Prospects,
    TieWon,
    Unknown,
)
from kdscore.referee.result import GameResult
from kdscore.referee.scoring import awards_held, contenders, leaders, score_player
from kdscore.referee.standings import unanswered_tie, winners

MOST_POSSIBILITIES = 2_000  # four kingdoms with five fixes each have 1,296


def with_prospects(result: GameResult, *, has_fixes: bool) -> GameResult:
    """Return the result with `prospects` filled in, which says whether its winner is open.

    `has_fixes` says that the slips behind its problems have been looked for.
    """
    return replace(result, prospects=_prospects(result, has_fixes))


def _prospects(result: GameResult, has_fixes: bool) -> Prospects:
    """Work out whether the winner is open, who else could win, and with which totals.

    `has_fixes` says that the slips behind the result's problems have been looked for.
    """
    names = tuple(each.name for each in result.players)
    in_front = tuple(result.winners)
    totals = frozenset([tuple(each.score.total for each in result.players)])
    if result.game.half_entered:
        return Prospects(True, names, totals, unknown=Unknown.HALF_ENTERED)
    if not result.provisional:
        return Prospects(False, in_front, totals)
    has_rivals = len(names) > 1
    if any(each.player.hopeless_doubt for each in result.players):
        return Prospects(has_rivals, names, totals, unknown=Unknown.POOR_PHOTO)
    if result.open_problems and not has_fixes:
        return Prospects(has_rivals, names, totals, unknown=Unknown.SLIPS_NOT_SOUGHT)
    questions = _questions(result)
    found = []
    if prod(map(len, questions)) <= MOST_POSSIBILITIES:
        found = list(islice(_possibilities(result, questions), MOST_POSSIBILITIES + 1))
    if not 0 < len(found) <= MOST_POSSIBILITIES:
        return Prospects(has_rivals, names, totals, unknown=Unknown.TOO_MANY_QUESTIONS)

    simplest: dict[tuple[str, ...], Possibility] = {}
    for each in sorted(found, key=lambda each: len(each.answers)):
        simplest.setdefault(each.outcome.winners, each)
    others = tuple(each for first, each in simplest.items() if first != in_front)
    unexplained = _unexplained(result)
    return Prospects(
        is_open=has_rivals and (bool(others) or any(name in in_front for name in unexplained)),
        possible_winners=tuple(n for n in names if any(n in first for first in simplest)),
        possible_totals=frozenset(each.outcome.totals for each in found),
        other_winners=others,
        unexplained=unexplained,
    )


def _questions(result: GameResult) -> list[Sequence[Answer | None]]:
    """Return the possible answers to each open question about the squares or the frame.

    Each list starts with None, which changes nothing. One slip often raises several problems, so
    all of a kingdom's slips are one question.
    """
    questions: list[Sequence[Answer]] = []
    slips: dict[str | None, list[Fix]] = {}
    for problem in result.open_problems:
        if problem.code == Code.UNSURE_SQUARE:
            questions.append(problem.fixes)
        else:
            known = slips.setdefault(problem.player, [])
            known += [fix for fix in problem.fixes if fix not in known]
    questions += slips.values()
    if result.game.frame_is_in_doubt:
        questions.append([FramePlayed(SMALL_FRAME)])
    if any(problem.is_a_misplay for problem in result.open_problems):
        questions.append(result.explanations)
    return [[None, *answers] for answers in questions]


def _possibilities(
    result: GameResult, questions: Sequence[Sequence[Answer | None]]
) -> Iterator[Possibility]:
    """Yield the outcome of every combination of answers to the questions.

    If a combination leaves an award or a tie to the table, each way to settle it is yielded.
    """
    scored: dict[object, Score] = {}
    small = replace(result.game, rules=result.game.rules.in_the_small_frame())

    def score(player: Contestant, held: frozenset[str], game: Game) -> Score:
        key = player.name, player.kingdom, held, game is small
        if key not in scored:
            scored[key] = score_player(player, held, game.rules)
        return scored[key]

    for combination in product(*questions):
        answers = tuple(each for each in combination if each)
        if _explains_twice(answers):
            continue
        game = small if FramePlayed(SMALL_FRAME) in answers else result.game
        players = players_after(result, answers)
        for given, held in _ways_to_give_the_awards(players, game):
            scores = [score(*each, game) for each in zip(players, held, strict=True)]
            totals = tuple(each.total for each in scores)
            tied = [players[index].name for index in unanswered_tie(game, scores)]
            for name in tied:
                yield Possibility((*answers, *given, TieWon(name)), Outcome((name,), totals))
            if not tied:
                yield Possibility((*answers, *given), Outcome(winners(game, scores), totals))


def _explains_twice(answers: Sequence[Answer]) -> bool:
    """Return whether a fix that clears all problems comes with another fix or an explanation."""
    causes = [each for each in answers if isinstance(each, Fix | Explanation)]
    return len(causes) > 1 and any(isinstance(each, Fix) and each.clears_all for each in causes)


def players_after(result: GameResult, answers: Sequence[Answer]) -> list[Contestant]:
    """Return the players with these fixes made and the misplaced squares taken off.

    Nothing comes off a kingdom that a fix makes legal.
    """
    players = {each.name: each.player for each in result.players}
    take_off = {each.name: each.removed for each in result.players}
    for answer in answers:
        if isinstance(answer, Explanation):
            take_off = dict(zip(players, answer.cells, strict=True))
        elif isinstance(answer, Fix):
            player = players[answer.player]
            players[player.name] = replace(player, kingdom=player.kingdom.changed(answer.changes))
    take_off |= {each.player: () for each in answers if isinstance(each, Fix) and each.is_legal}
    return without(list(players.values()), list(take_off.values()))


def _ways_to_give_the_awards(
    players: Sequence[Contestant], game: Game
) -> Iterator[tuple[tuple[AwardGiven, ...], list[frozenset[str]]]]:
    """Yield each way to give out the awards whose holder the table has still to name.

    Each way is the awards given, and the names of all the awards that each player then holds.
    """
    certain = awards_held(players, game.rules)
    questions = []
    for award in game.rules.awards:
        is_held = any(award.name in held for held in certain)
        if not is_held and leaders(award, players):  # with no leader, an award scores nothing
            questions.append([AwardGiven(award, each.name) for each in contenders(award, players)])
    for given in product(*questions):
        extra = [{each.award.name for each in given if each.player == p.name} for p in players]
        yield given, [held.union(more) for held, more in zip(certain, extra, strict=True)]


def _unexplained(result: GameResult) -> tuple[str, ...]:
    """Return the names of the players with a fault or a doubt for which no answer was found."""

    def lacks_an_answer(problem: Problem, index: int) -> bool:
        """Return whether a problem of the player at `index` may matter in a way not yet tried."""
        if problem.settled:
            return False
        if problem.is_a_misplay and not result.has_every_explanation:
            return True
        is_explained = any(each.cells[index] for each in result.explanations)
        if problem.fixes or (problem.is_a_misplay and is_explained):
            return False
        return problem.is_error or problem.code in (Code.UNSURE_SQUARE, Code.BAD_TAKEN_OFF)

    return tuple(
        standing.name
        for index, standing in enumerate(result.players)
        if any(lacks_an_answer(problem, index) for problem in standing.verdict.problems)
    )
