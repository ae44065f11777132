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
from kdscore.referee.result import GameResult, Standing, Verdict
from kdscore.referee.scoring import owed_to_the_frame, score_players
from kdscore.referee.sharing import HandIndex, box_exceeded, share
from kdscore.referee.standings import may_be_named, named_indexes, rank, winners
from kdscore.referee.tilings import OutOfStepsError, StepBudget, Tiling

Judged = list[tuple[Player, Verdict]]

STEPS_TO_SHARE = 80_000
STEPS_TO_NAME_MISPLAYS = 20_000


def examine_all(game: Game) -> list[KingdomCheck]:
    """Each kingdom examined on its own."""
    checks = []
    for player in game.players:
        if player.points_by_hand is None and not player.is_to_come:
            checks.append(examine(player.kingdom, game.rules, kingdoms=len(game.players)))
        else:
            checks.append(KingdomCheck(player.kingdom, (), None, {}))
    return checks


def referee(game: Game, checks: Sequence[KingdomCheck] | None = None) -> GameResult:
    """Judge a game. A caller who needs the `checks` too passes them in, to make them once."""
    rules = game.rules
    notes = list(_game_notes(game))
    if game.draft is None:
        judged, problems = _judge_grids(game, checks or examine_all(game), notes)
    else:
        judged = [replay(player, game.draft, rules) for player in game.players]
        problems = draft_problems(game.draft, [player.name for player in game.players], rules)
    players = [player for player, _ in judged]
    verdicts = [verdict for _, verdict in judged]

    stranded = [_stranded(verdict) for verdict in verdicts]
    scored_players = players
    scores = score_players(players, rules)
    removed: list[tuple[Cell, ...]] = [() for _ in players]
    winners_by_misplays: tuple[tuple[str, ...], ...] = ()
    if any(stranded):
        left = [player.without(cells) for player, cells in zip(players, stranded, strict=True)]
        scores_if_removed = score_players(left, rules)
        winners_by_misplays = winners(game, scores), winners(game, scores_if_removed)
        if rules.misplays == "remove":
            scored_players = left
            scores = scores_if_removed
            removed = stranded

    problems += _table_problems(game, players, scored_players)
    ranks, decided_by = rank(scores, rules, named_indexes(game))
    notes += _winner_notes(game, scores, ranks, decided_by)
    standings = tuple(
        Standing(
            player,
            ranks[index],
            scores[index],
            _settled(verdict, rules),
            removed[index],
            tuple(_notes(game, scores[index], verdict)),
        )
        for index, (player, verdict) in enumerate(judged)
    )
    has_problems = bool(problems) or any(verdict.problems for verdict in verdicts)
    has_all_grids = not any(score.by_hand for score in scores)
    one_box = shares_one_box(game) and has_all_grids and not has_problems
    return GameResult(
        game, standings, tuple(problems), decided_by, one_box, winners_by_misplays, tuple(notes)
    )


def _table_problems(
    game: Game, players: Sequence[Player], scored_players: Sequence[Player]
) -> Iterator[Problem]:
    """Too many players or pieces, and awards in doubt. An award goes by what is scored."""
    rules = game.rules
    if len(players) > rules.most_players and not game.is_imported:
        first_too_many = players[rules.most_players]
        yield Problem(Code.PLAYER_COUNT, TooManyPlayers(len(players)), place=first_too_many.place)
    for problem in [*piece_problems(players, rules), *award_problems(scored_players, rules)]:
        yield replace(problem, place=_whole_file(game))


def _winner_notes(
    game: Game, scores: Sequence[Score], ranks: Sequence[int], decided_by: str
) -> Iterator[Note]:
    first = {index for index, place in enumerate(ranks) if place == 1}
    if first == named_indexes(game):
        return
    if decided_by == "shared" and may_be_named(scores, game.rules):
        yield Note(Topic.TIE_BY_HAND)
    if game.winners:
        yield Note(Topic.WINNER_DISAGREES, ", ".join(game.winners))


def shares_one_box(game: Game) -> bool:
    """Whether the kingdoms are checked against one box together."""
    return game.rules.checks_box and len(game.players) <= game.rules.most_players


def _judge_grids(
    game: Game, checks: Sequence[KingdomCheck], notes: list[Note]
) -> tuple[Judged, list[Problem]]:
    box = game.rules.box
    chosen: dict[int, Tiling] = {}
    game_problems = []
    if shares_one_box(game):
        chosen, problem = _share_the_box(checks, box)
        if problem:
            game_problems.append(replace(problem, place=_whole_file(game)))
    suspects = {
        index: check.tiling.stranded.bit_count()
        for index, check in enumerate(checks)
        if check.tiling and check.tiling.stranded
    }
    if suspects:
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
        found = [*_doubt_problems(player), *verdict.problems]
        problems = tuple(problem.of(player) for problem in found)
        judged.append((player, replace(verdict, problems=problems)))
    return judged, game_problems


def _doubt_problems(player: Player) -> Iterator[Problem]:
    for doubt in player.doubts:
        is_hopeless = doubt is player.hopeless_doubt
        facts = Unsure(doubt.reason, could_change_winner=True, is_hopeless=is_hopeless)
        yield Problem(Code.UNSURE_SQUARE, facts, doubt.cells)


def _share_the_box(
    checks: Sequence[KingdomCheck], box: Box
) -> tuple[dict[int, Tiling], Problem | None]:
    """A cut for each kingdom such that the box holds them all, or the reason why there is none."""
    indexes = [HandIndex(check.hands, box) for check in checks]
    try:
        hands = share(indexes, StepBudget(STEPS_TO_SHARE))
    except OutOfStepsError:
        return {}, Problem(Code.BOX_UNPROVEN)
    if hands is None:
        return {}, box_exceeded(checks, box)
    return {index: checks[index].hands[hand] for index, hand in hands.items()}, None


def _stranded(verdict: Verdict) -> tuple[Cell, ...]:
    unconnected = (each for each in verdict.problems if each.code == Code.NO_CONNECTION)
    return tuple(sorted(cell for problem in unconnected for cell in problem.cells))


def _settled(verdict: Verdict, rules: Rules) -> Verdict:
    if not rules.misplays:
        return verdict
    problems = []
    for problem in verdict.problems:
        if problem.code in MISPLAYS[rules.misplays]:
            problem = replace(problem, settled=rules.misplays)
        problems.append(problem)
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
    kingdom = scored.kingdom
    rules = game.rules
    is_short = verdict.legal and not scored.by_hand and len(verdict.steps) < rules.dominoes_each
    # A record shows its discards, so the referee has judged them already.
    castle = kingdom.castle if is_short and game.draft is None else None
    if castle and has_room_beside(castle, kingdom.squares, rules.size):
        yield Note(Topic.ROOM_BESIDE_CASTLE)
    for title in owed_to_the_frame(scored, rules):
        yield Note(Topic.FRAME_RULING, title)
