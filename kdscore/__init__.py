"""A referee for Kingdomino: scores, legality and ties."""

from kdscore.advice.review import judge
from kdscore.model.errors import InputError
from kdscore.model.game import Game
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Problem
from kdscore.model.result import Result, Score, Verdict
from kdscore.model.rules import Rules
from kdscore.readers.files import load, parse_kingdom
from kdscore.referee.legality import check
from kdscore.referee.scoring import score

__version__ = "0.1.0"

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
    "parse_kingdom",
    "score",
]
