"""Results as JSON. Every key here is public: add to them, but never rename or remove one."""

import json
from collections.abc import Sequence
from typing import Any

from kdscore.editions.rules import Rules
from kdscore.messages.answers import best_remark, placement_warnings
from kdscore.messages.season import dynasty_warnings, season_warnings
from kdscore.model.box import Domino
from kdscore.model.errors import InputError
from kdscore.model.problem import Fix, Problem
from kdscore.model.season import PlayedGame, Season
from kdscore.model.square import spell
from kdscore.referee.answers import BestComparison, Dynasty, PlacementOptions
from kdscore.referee.outcomes import Explanation
from kdscore.referee.result import GameResult, Standing

SCHEMA = 1
SEASON_COLUMNS = "name", "rank", "games", "wins", "share", "average", "best", "total"


def _json_line(**keys: Any) -> str:
    """Return one line of JSON: an object with the schema's version and these keys."""
    return json.dumps({"schema": SCHEMA, **keys})


def error_json(error: InputError) -> str:
    return _json_line(error={**error.place._asdict(), "message": error.message})


def result_json(result: GameResult) -> str:
    rules = result.game.rules
    return _json_line(
        files=result.game.files,
        rules=rules.variants,
        quests=rules.quests,
        tiebreak=rules.tiebreak,
        misplays=rules.misplays,
        misplays_change_winner=result.misplays_change_winner,
        legal=result.legal,
        provisional=result.provisional,
        winners=result.winners,
        winner_is_open=result.winner_is_open,
        possible_winners=result.possible_winners,
        explanations=[_explanation_object(each, result) for each in result.explanations_to_tell],
        decided_by=result.decided_by,
        problems=[_problem_object(problem) for problem in result.problems],
        remarks=result.remarks,
        players=[_player_object(standing) for standing in result.players],
    )


def _explanation_object(explanation: Explanation, result: GameResult) -> dict[str, Any]:
    take_off = [
        {"player": name, "cells": cells} for name, cells in result.taken_off_by(explanation)
    ]
    return {"take_off": take_off, "winners": explanation.outcome.winners}


def _player_object(standing: Standing) -> dict[str, Any]:
    score = standing.score
    build = standing.verdict.build
    found = {
        "name": standing.name,
        "rank": standing.rank,
        "score": score.total,
        "legal": standing.verdict.legal,
        "largest_territory": score.largest_territory,
        "crowns": score.crowns,
        "grid": standing.kingdom.lines(),
        "bonuses": score.bonuses,
        "territories": [
            {
                "terrain": territory.terrain,
                "squares": territory.squares,
                "crowns": territory.crowns,
                "points": territory.points,
                "cells": territory.cells,
            }
            for territory in score.territories
        ],
        "build": build and [{"domino": step.domino, "cells": step.cells} for step in build],
        "problems": [_problem_object(problem) for problem in standing.verdict.problems],
        "remarks": standing.remarks,
        "removed": standing.removed,
    }
    if score.by_hand:
        found.update(grid=None, build=None, largest_territory=None, crowns=None)
    return found


def _problem_object(problem: Problem) -> dict[str, Any]:
    return {
        "code": problem.code,
        "severity": problem.severity,
        "message": f"{problem.message}. {problem.hint}",
        "player": problem.player,
        **problem.place._asdict(),
        "cells": problem.cells,
        "settled": problem.settled,
        "fixes": [_fix_object(fix) for fix in problem.fixes],
    }


def _fix_object(fix: Fix) -> dict[str, Any]:
    changes = [{"cell": cell, "square": spell(square)} for cell, square in fix.changes.items()]
    return {"player": fix.player, "changes": changes, "changes_winner": fix.changes_winner}


def placements_json(options: PlacementOptions) -> str:
    """Return the line of JSON that lists the legal places for a domino."""
    return _json_line(
        must_discard=not options.placements,
        placements=[{"cells": each.cells, "score": each.score} for each in options.placements],
        problems=[_problem_object(problem) for problem in options.standing.verdict.problems],
        warnings=placement_warnings(options),
    )


def dynasty_json(dynasty: Dynasty) -> str:
    players = [
        {
            "name": row.name,
            "rank": row.rank,
            "total": row.total,
            "scores": [score or 0 for score in row.scores],
            "wins": row.wins,
        }
        for row in dynasty.rows
    ]
    return _json_line(
        winners=dynasty.winners,
        winner_is_open=dynasty.winner_is_open,
        possible_winners=dynasty.possible_winners,
        players=players,
        warnings=[*dynasty_warnings(dynasty)],
    )


def season_json(season: Season, *, listed: bool = False) -> str:
    """Return a season's standings as one line of JSON. With `listed`, its games are included."""
    players = [{key: getattr(row, key) for key in SEASON_COLUMNS} for row in season.rows]
    more = {"list": [*map(_game_object, season.played)]} if listed else {}
    return _json_line(
        games=season.games, warnings=[*season_warnings(season)], players=players, **more
    )


def _game_object(game: PlayedGame) -> dict[str, Any]:
    """Return the JSON object for one game in a season's list: its date, winners and file."""
    winners = [each.name for each in game.winners]
    return {"date": str(game.day or game.date) or None, "winners": winners, "file": game.file}


def best_json(players: Sequence[BestComparison], rules: Rules) -> str:
    """Return the line of JSON that compares each player's kingdom with the best possible."""
    return _json_line(players=[_comparison_object(player, rules) for player in players])


def _comparison_object(player: BestComparison, rules: Rules) -> dict[str, Any]:
    """Return the JSON object that compares one player's kingdom with the best possible."""
    best = player.best
    remark = best_remark(player, rules)
    return {
        "name": player.name,
        "score": player.played and player.played.territory_points(),
        "best": best and best.points,
        "upper_bound": best and best.upper_bound,
        "proven": bool(best and best.proven),
        "grid": best and best.kingdom.lines(),
        "dominoes": _domino_ids(player.dominoes) if best else [],
        "left_out": best and _domino_ids(best.left_out),
        "remarks": [remark] if remark else [],
    }


def _domino_ids(dominoes: Sequence[Domino]) -> list[str]:
    """Return each domino's number, or its halves, such as `W1-F`, if it has no number."""
    return [domino.number or str(domino) for domino in dominoes]
