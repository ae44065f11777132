"""A whole game: every kingdom checked, scored and ranked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdscore.editions.game import Game
from kdscore.editions.rules import EDITIONS, Rules
from kdscore.model.box import Box, Hand
from kdscore.model.errors import SourceLocation, normalise_key
from kdscore.model.facts import TooManyPlayers, Unsure
from kdscore.model.geometry import Cell
from kdscore.model.player import Player
from kdscore.model.problem import MISPLAYS, Code, Note, Problem, Topic
from kdscore.model.score import Score
from kdscore.referee.legality import KingdomCheck, examine
from kdscore.referee.misplays import least_stranded
from kdscore.referee.pieces import award_problems, piece_problems
from kdscore.referee.placement import has_room_beside
from kdscore.referee.records import draft_problems, replay
from kdscore.referee.result import Result, Standing, Verdict
from kdscore.referee.scoring import owed_to_the_frame, score_players
from kdscore.referee.sharing import HandIndex, box_exceeded, share
from kdscore.referee.standings import may_be_named, named_indexes, rank, winners
from kdscore.referee.tilings import OutOfStepsError, StepBudget, Tiling

Judged = list[tuple[Player, Verdict]]


STEPS_TO_SHARE = 80_000
STEPS_TO_NAME_MISPLAYS = 20_000


def examine_all(game: Game) -> list[KingdomCheck]:
    """Each kingdom examined on its own."""
    return [
        examine(player.kingdom, game.rules, kingdoms=len(game.players))
        if player.points_by_hand is None
        else KingdomCheck(player.kingdom, (), None, {})
        for player in game.players
    ]


def referee(game: Game, checks: Sequence[KingdomCheck] | None = None) -> Result:
    """Judge a game. A caller who needs the `checks` too passes them in, to make them once."""
    rules, notes = game.rules, list(_game_notes(game))
    if game.draft is None:
        judged, problems = _judge_grids(game, checks or examine_all(game), notes)
    else:
        judged = [replay(player, game.draft, rules) for player in game.players]
        problems = draft_problems(game.draft, [player.name for player in game.players], rules)
    players = [player for player, _ in judged]
    if len(players) > rules.most_players and not game.is_imported:
        place = players[rules.most_players].place
        problems.append(Problem(Code.PLAYER_COUNT, TooManyPlayers(len(players)), place=place))

    stranded = [_stranded(verdict) for _, verdict in judged]
    if_they_stand = if_removed = score_players(players, rules)
    left = players
    if any(stranded):
        left = [p.without(cells) for p, cells in zip(players, stranded, strict=True)]
        if_removed = score_players(left, rules)
    removes = rules.misplays == "remove"
    scores = if_removed if removes else if_they_stand
    found = *piece_problems(players, rules), *award_problems(left if removes else players, rules)
    problems += [replace(problem, place=_whole_file(game)) for problem in found]
    named = named_indexes(game)
    ranks, decided_by = rank(scores, rules, named)
    is_as_named = named == {index for index, place in enumerate(ranks) if place == 1}
    if decided_by == "shared" and not is_as_named and may_be_named(scores, rules):
        notes.append(Note(Topic.TIE_BY_HAND))
    if game.winners and not is_as_named:
        notes.append(Note(Topic.WINNER_DISAGREES, ", ".join(game.winners)))
    standings = tuple(
        Standing(
            player,
            ranks[index],
            scores[index],
            _settled(verdict, rules),
            stranded[index] if removes else (),
            tuple(_notes(game, scores[index], verdict)),
        )
        for index, (player, verdict) in enumerate(judged)
    )
    one_box = shares_one_box(game) and not problems and not any(v.problems for _, v in judged)
    one_box = one_box and not any(score.by_hand for score in scores)
    both = (if_they_stand, if_removed) if any(stranded) else ()
    by_misplays = tuple(winners(game, each) for each in both)
    return Result(game, standings, tuple(problems), decided_by, one_box, by_misplays, tuple(notes))


def shares_one_box(game: Game) -> bool:
    """Whether the kingdoms are checked against one box together."""
    return game.rules.checks_box and len(game.players) <= game.rules.most_players


def _judge_grids(
    game: Game, checks: Sequence[KingdomCheck], notes: list[Note]
) -> tuple[Judged, list[Problem]]:
    box = game.rules.box
    chosen, problem = _share_the_box(checks, box) if shares_one_box(game) else ({}, None)
    stranded = (check.tiling.stranded.bit_count() if check.tiling else 0 for check in checks)
    if suspects := {index: fewest for index, fewest in enumerate(stranded) if fewest}:
        budget = StepBudget(STEPS_TO_NAME_MISPLAYS)
        try:
            chosen |= least_stranded(
                game.players, checks, game.rules, budget, suspects=suspects, shared=bool(chosen)
            )
        except OutOfStepsError:
            notes.append(Note(Topic.STRANDED_UNPROVEN))
    dealt = Counter[Hand]()
    judged = []
    for index, (player, check) in enumerate(zip(game.players, checks, strict=True)):
        verdict = check.verdict(box, dealt, chosen.get(index))
        unsure = (
            Problem(Code.UNSURE_SQUARE, Unsure(d.reason, True, d is player.hopeless_doubt), d.cells)
            for d in player.doubts
        )
        problems = tuple(each.of(player) for each in (*unsure, *verdict.problems))
        judged.append((player, replace(verdict, problems=problems)))
    return judged, [replace(problem, place=_whole_file(game))] if problem else []


def _share_the_box(
    checks: Sequence[KingdomCheck], box: Box
) -> tuple[dict[int, Tiling], Problem | None]:
    """A cut for each kingdom such that the box holds them all, or the reason why there is none."""
    try:
        hands = share([HandIndex(each.hands, box) for each in checks], StepBudget(STEPS_TO_SHARE))
    except OutOfStepsError:
        return {}, Problem(Code.BOX_UNPROVEN)
    if hands is None:
        return {}, box_exceeded(checks, box)
    return {index: checks[index].hands[hand] for index, hand in hands.items()}, None


def _stranded(verdict: Verdict) -> tuple[Cell, ...]:
    unconnected = (each for each in verdict.problems if each.code == Code.NO_CONNECTION)
    return tuple(sorted(cell for problem in unconnected for cell in problem.cells))


def _settled(verdict: Verdict, rules: Rules) -> Verdict:
    settles = MISPLAYS.get(rules.misplays or "", ())
    problems = (
        replace(p, settled=rules.misplays) if p.code in settles else p for p in verdict.problems
    )
    return replace(verdict, problems=tuple(problems))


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
    short = verdict.legal and not scored.by_hand and len(verdict.steps) < rules.dominoes_each
    # A record shows its discards, so the referee has judged them already.
    if short and game.draft is None:
        assert kingdom.castle
        if has_room_beside(kingdom.castle, kingdom.squares, rules.size):
            yield Note(Topic.ROOM_BESIDE_CASTLE)
    for title in owed_to_the_frame(scored, rules):
        yield Note(Topic.FRAME_RULING, title)
