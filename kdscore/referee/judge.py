"""A whole game: every kingdom checked, scored and ranked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdscore.editions.rules import EDITIONS
from kdscore.model.box import Hand
from kdscore.model.errors import SourceLocation, normalise_key
from kdscore.model.facts import TooManyPlayers
from kdscore.model.game import Game, Player
from kdscore.model.problem import Code, Note, Problem, Topic
from kdscore.model.result import Result, Standing, Verdict
from kdscore.model.score import Score
from kdscore.referee.legality import KingdomCheck, examine
from kdscore.referee.pieces import piece_problems
from kdscore.referee.placement import has_room_beside
from kdscore.referee.records import draft_problems, replay
from kdscore.referee.scoring import owed_to_the_frame, score_players
from kdscore.referee.sharing import HandIndex, box_exceeded, share
from kdscore.referee.standings import rank

Judged = list[tuple[Player, Verdict]]


def examine_all(game: Game) -> list[KingdomCheck]:
    """Each kingdom examined on its own."""
    return [examine(player.kingdom, game.rules) for player in game.players]


def referee(game: Game, checks: Sequence[KingdomCheck] | None = None) -> Result:
    """Judge a game. A caller who needs the `checks` too passes them in, to make them once."""
    rules = game.rules
    if game.draft is None:
        judged, problems = _judge_grids(game, checks or examine_all(game))
    else:
        judged = [replay(player, game.draft, rules) for player in game.players]
        problems = draft_problems(game.draft, [player.name for player in game.players], rules)
    players = [player for player, _ in judged]
    if len(players) > rules.most_players:
        place = players[rules.most_players].place
        problems.append(Problem(Code.PLAYER_COUNT, TooManyPlayers(len(players)), place=place))
    problems += [replace(p, place=_whole_file(game)) for p in piece_problems(players, rules)]
    scores = score_players(players, rules)
    ranks, decided_by = rank(scores, rules)
    standings = (
        Standing(player, place, scored, verdict, tuple(_notes(game, scored, verdict)))
        for (player, verdict), place, scored in zip(judged, ranks, scores, strict=True)
    )
    one_box = shares_one_box(game) and not problems and not any(v.problems for _, v in judged)
    notes = tuple(_game_notes(game))
    return Result(game, tuple(standings), tuple(problems), decided_by, one_box, notes)


def shares_one_box(game: Game) -> bool:
    """Whether the kingdoms are checked against one box together."""
    return game.rules.checks_box and len(game.players) <= game.rules.most_players


def _judge_grids(game: Game, checks: Sequence[KingdomCheck]) -> tuple[Judged, list[Problem]]:
    box = game.rules.box
    hands = share([HandIndex(each.hands, box) for each in checks]) if shares_one_box(game) else {}
    dealt = Counter[Hand]()
    judged = []
    for index, (player, check) in enumerate(zip(game.players, checks, strict=True)):
        tiling = check.hands[hands[index]] if hands and index in hands else None
        verdict = check.verdict(box, dealt, tiling)
        problems = tuple(problem.of(player) for problem in verdict.problems)
        judged.append((player, replace(verdict, problems=problems)))
    if hands is None:
        return judged, [replace(box_exceeded(checks, box), place=_whole_file(game))]
    return judged, []


def _whole_file(game: Game) -> SourceLocation:
    return SourceLocation(game.files[0] if len(game.files) == 1 else None)


def _game_notes(game: Game) -> Iterator[Note]:
    if game.half_entered:
        yield Note(Topic.HALF_ENTERED)
    for text in game.unread:
        yield Note(Topic.UNREAD_TEXT, text)
    # A title directly above a lone grid is read as its name.
    names = (player.name for player in game.players if len(player.name.split()) > 2)
    title = normalise_key(" ".join([game.title, *names]))
    in_play = {*game.rules.variants, *game.rules.quests}
    for name in EDITIONS:
        if normalise_key(name) in title and not any(name in each for each in in_play):
            yield Note(Topic.RULE_IN_TITLE, name)


def _notes(game: Game, scored: Score, verdict: Verdict) -> Iterator[Note]:
    kingdom, rules = scored.kingdom, game.rules
    short = verdict.legal and len(verdict.steps) < rules.dominoes_each
    # A record shows its discards, so the referee has judged them already.
    if short and game.draft is None:
        assert kingdom.castle
        if has_room_beside(kingdom.castle, kingdom.squares, rules.size):
            yield Note(Topic.ROOM_BESIDE_CASTLE)
    for title in owed_to_the_frame(scored, rules):
        yield Note(Topic.FRAME_RULING, title)
