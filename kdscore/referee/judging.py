"""A whole game: every kingdom checked, scored and ranked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kdscore.model.bonuses import BONUSES
from kdscore.model.box import Domino
from kdscore.model.errors import Place
from kdscore.model.game import Game, Player
from kdscore.model.problem import Code, Problem
from kdscore.model.result import Result, Score, Standing, Verdict
from kdscore.referee.draft import draft_problems
from kdscore.referee.legality import examine
from kdscore.referee.placement import has_room_beside
from kdscore.referee.ranking import rank
from kdscore.referee.replay import replay
from kdscore.referee.scoring import owed_to_the_frame, score
from kdscore.referee.sharing import Choices, box_exceeded, share

HALF_ENTERED = "This game was not entered to its end. To go on, run kdscore enter on it."

Judged = list[tuple[Player, Verdict]]


def referee(game: Game) -> Result:
    if game.draft is None:
        judged, problems = _judge_grids(game)
    else:
        judged = [replay(player, game.draft, game.rules) for player in game.players]
        problems = draft_problems(game.draft, [player.name for player in game.players], game.rules)
    problems.extend(_too_many(game))
    scores = [score(player.kingdom, game.rules) for player, _ in judged]
    ranks, decided_by = rank(scores, game.rules)
    standings = (
        Standing(player, place, scored, verdict, tuple(_remarks(game, player, scored, verdict)))
        for (player, verdict), place, scored in zip(judged, ranks, scores, strict=True)
    )
    one_box = shares_one_box(game) and not problems and not any(v.problems for _, v in judged)
    remarks = (HALF_ENTERED,) if game.half_entered else ()
    return Result(game, tuple(standings), tuple(problems), decided_by, one_box, remarks)


def shares_one_box(game: Game) -> bool:
    return game.rules.checks_box and len(game.players) <= game.rules.most_players


def _judge_grids(game: Game) -> tuple[Judged, list[Problem]]:
    box = game.rules.box
    findings = [examine(player.kingdom, game.rules, f"{player.name}'s") for player in game.players]
    choices = [Choices(each.from_box, box) for each in findings]
    hands = share(choices) if shares_one_box(game) else {}
    dealt = Counter[Domino]()
    judged = []
    for index, (player, found) in enumerate(zip(game.players, findings, strict=True)):
        verdict = found.verdict(box, dealt, hands.get(index) if hands else None)
        problems = tuple(problem.of(player) for problem in verdict.problems)
        judged.append((player, replace(verdict, problems=problems)))
    if hands is None:
        return judged, [replace(box_exceeded(findings, box), place=_whole_file(game))]
    return judged, []


def _whole_file(game: Game) -> Place:
    return Place(game.files[0] if len(game.files) == 1 else None)


def _too_many(game: Game) -> Iterator[Problem]:
    rules, players = game.rules, game.players
    if len(players) > (most := rules.most_players):
        message = f"There are {len(players)} players, but these rules allow {most}"
        hint = "The kingdoms were not checked against one box."
        yield Problem(Code.PLAYER_COUNT, message, hint, place=players[most].place)
    if (giants := sum(player.kingdom.giants for player in players)) > rules.most_giants:
        message = f"There are {giants} giants, but the box has only {rules.most_giants}"
        hint = "Each ! is one giant. Count them on the table again."
        yield Problem(Code.TOO_MANY_GIANTS, message, hint, place=_whole_file(game))


def _remarks(game: Game, player: Player, scored: Score, verdict: Verdict) -> Iterator[str]:
    kingdom, size = player.kingdom, game.rules.size
    short = verdict.legal and len(verdict.steps) < game.rules.dominoes_each
    # A record shows its discards, so there is nothing to wonder about.
    if short and game.draft is None:
        assert kingdom.castle
        if has_room_beside(kingdom.castle, kingdom.squares, size):
            yield (
                "There is room beside the castle, where any domino fits. "
                "The game is unfinished, or a discard was not allowed."
            )
    for name in owed_to_the_frame(scored):
        yield (
            f"{BONUSES[name].title} is earned by our ruling that the {size}×{size} frame lies "
            "where it scores best. Some scorers go by the occupied squares, and would deny it."
        )
