"""A referee for Kingdomino: scores, legality and ties."""

from kdscore.api import Result, check, judge, load, loads, parse_kingdom, placements, score
from kdscore.editions.game import Game
from kdscore.editions.rules import Rules
from kdscore.model.errors import InputError
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Problem
from kdscore.model.score import Score
from kdscore.referee.result import Verdict

__version__ = "0.5.0"

__all__ = [
    "Game",
    "InputError",
    "Kingdom",
    "Problem",
    "Result",
    "Rules",
    "Score",
    "Verdict",
    "check",
    "judge",
    "load",
    "loads",
    "parse_kingdom",
    "placements",
    "score",
]
