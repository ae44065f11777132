"""A whole game: every kingdom checked, scored and ranked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdscore.editions.game import Game
from kdscore.editions.rules import EDITIONS
from kdscore.model.contestant import Contestant
from kdscore.model.errors import SourceLocation, normalise_key
from kdscore.model.facts import TooManyPlayers
from kdscore.model.problem import Code, Note, Problem, Topic
from kdscore.model.score import Score
from kdscore.referee.explanations import Findings, explained, outcome_of, settled, without
from kdscore.referee.grids import examine_all, judge_grids, shares_one_box
from kdscore.referee.legality import KingdomCheck
from kdscore.referee.open_winner import with_prospects
from kdscore.referee.pieces import award_problems, piece_problems
from kdscore.referee.placement import has_room_beside
from kdscore.referee.records import Draft, draft_problems, misplaced, replay
from kdscore.referee.result import GameResult, Standing, Verdict
from kdscore.referee.scoring import owed_to_the_frame, score_players
from kdscore.referee.standings import may_be_named, named_indexes, rank, unanswered_tie


def referee(game: Game, checks: Sequence[KingdomCheck] | None = None) -> GameResult:
    """Check, score and rank every kingdom of a game.

    A caller that already has the `checks` from `examine_all` passes them in, to save time. A game
    with a problem has an open winner here, until `advice.review` has looked for slips.
    """
    rules = game.rules
    if game.draft is None:
        findings = judge_grids(game, checks or examine_all(game))
        problems = [replace(each, place=_whole_file(game)) for each in findings.problems]
    else:
        findings = _judge_record(game, game.draft)
        problems = list(findings.problems)
    players = findings.players
    rulings = settled(findings, rules.misplays)
    scored_players = without(players, [removed for _, removed in rulings])
    scores = score_players(scored_players, rules)
    problems += _table_problems(game, players, scored_players)
    ranks, decided_by = rank(scores, rules, named_indexes(game))

    notes = list(_game_notes(game))
    if not findings.is_complete:
        notes.append(Note(Topic.STRANDED_UNPROVEN))
    notes += _winner_notes(game, scores, ranks, decided_by)
    standings = []
    for index, (verdict, removed) in enumerate(rulings):
        score = scores[index]
        own_notes = tuple(_notes(game, score, verdict))
        standings.append(Standing(players[index], ranks[index], score, verdict, removed, own_notes))
    has_problems = bool(problems) or any(verdict.problems for verdict in findings.verdicts)
    has_all_grids = not any(score.by_hand for score in scores)
    result = GameResult(
        game,
        tuple(standings),
        tuple(problems),
        decided_by,
        one_box=shares_one_box(game) and has_all_grids and not has_problems,
        explanations=findings.explanations,
        winners_as_it_lies=outcome_of(game, players).winners if findings.explanations else (),
        has_an_open_tie=bool(unanswered_tie(game, scores)),
        notes=tuple(notes),
    )
    return with_prospects(result, has_fixes=False)


def _judge_record(game: Game, draft: Draft) -> Findings:
    """Replay a move-by-move record, and return its kingdoms, verdicts and draft problems.

    A record shows its dominoes, so its misplays have only one explanation.
    """
    judged = [replay(player, draft, game.rules) for player in game.players]
    players = [player for player, _ in judged]
    take_off = tuple(misplaced(player.kingdom, verdict, game.rules) for player, verdict in judged)
    return Findings(
        players,
        [verdict for _, verdict in judged],
        draft_problems(draft, [player.name for player in players], game.rules),
        explained(game, players, [take_off] if any(take_off) else []),
    )


def _table_problems(
    game: Game, players: Sequence[Contestant], scored_players: Sequence[Contestant]
) -> Iterator[Problem]:
    """Yield the problems of too many players or pieces, and of awards in doubt.

    Awards are judged on `scored_players`, whose misplaced squares have been taken off.
    """
    rules = game.rules
    if len(players) > rules.most_players and not game.is_imported:
        first_too_many = players[rules.most_players]
        yield Problem(Code.PLAYER_COUNT, TooManyPlayers(len(players)), place=first_too_many.place)
    for problem in [*piece_problems(players, rules), *award_problems(scored_players, rules)]:
        yield replace(problem, place=_whole_file(game))


def _winner_notes(
    game: Game, scores: Sequence[Score], ranks: Sequence[int], decided_by: str
) -> Iterator[Note]:
    """Yield notes on a tie that only the table can break, and on a wrongly named winner."""
    first = {index for index, place in enumerate(ranks) if place == 1}
    if first == named_indexes(game):
        return
    if decided_by == "shared" and may_be_named(scores, game.rules):
        yield Note(Topic.TIE_BY_HAND)
    if game.winners:
        yield Note(Topic.WINNER_DISAGREES, ", ".join(game.winners))


def _whole_file(game: Game) -> SourceLocation:
    """Return the place for a problem of the whole game: its file, if it has exactly one."""
    return SourceLocation(game.files[0] if len(game.files) == 1 else None)


def _game_notes(game: Game) -> Iterator[Note]:
    """Yield notes on a half-entered game, unread text, and a rule that only the title mentions."""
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
    """Yield notes on one kingdom: room beside its castle, and bonuses owed to the frame's place."""
    kingdom = scored.kingdom
    rules = game.rules
    dominoes = kingdom.landscape.bit_count() // 2
    is_short = verdict.legal and not scored.by_hand and dominoes < rules.dominoes_each
    # A record shows its discards, so the referee has judged them already.
    castle = kingdom.castle if is_short and game.draft is None else None
    if castle and has_room_beside(castle, kingdom.squares, rules.size):
        yield Note(Topic.ROOM_BESIDE_CASTLE)
    for title in owed_to_the_frame(scored, rules):
        yield Note(Topic.FRAME_RULING, title)
