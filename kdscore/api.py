"""The public calls. Each joins a reader or the referee to the words of `messages`."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from kdscore.advice.review import review
from kdscore.editions.rules import STANDARD, Rules
from kdscore.formats.contents import RuleOptions
from kdscore.formats.files import open_game
from kdscore.formats.notation import read_legend
from kdscore.formats.source import Source
from kdscore.formats.text_file import TextFile
from kdscore.messages.problems import in_words
from kdscore.messages.results import with_words
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.game import Game
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Result, Verdict
from kdscore.referee.legality import examine


def load(
    file: str | os.PathLike[str],
    *more: str | os.PathLike[str],
    rules: Rules | None = None,
    legend: Mapping[str, str] | None = None,
) -> Game:
    """Read a game from one file or several. `rules` and `legend` add to those of the files."""
    return open_game([os.fspath(each) for each in (file, *more)], _options(rules, legend))


def parse_kingdom(
    text: str, *, legend: Mapping[str, str] | None = None, rules: Rules | None = None
) -> Kingdom:
    """Read one kingdom from a grid such as "l1ff1/lcw/lm2s"."""
    file = TextFile(Source(text))
    first, *others = file.read(file.options.plus(_options(rules, legend))).players
    if others:
        raise InputError("This is a second kingdom. Give one at a time.", others[0].place)
    return first.kingdom


def check(kingdom: Kingdom, rules: Rules | None = None) -> Verdict:
    """Judge one kingdom on its own."""
    rules = (rules or STANDARD).for_kingdoms([kingdom])
    verdict = examine(kingdom, rules).verdict(rules.box, Counter())
    return replace(verdict, problems=tuple(in_words(each, rules) for each in verdict.problems))


def judge(game: Game) -> Result:
    """Check, score and rank a game, and look for the slips behind its problems."""
    return with_words(review(game))


def _options(rules: Rules | None, legend: Mapping[str, str] | None) -> RuleOptions:
    entries = [(key, meaning, NOWHERE) for key, meaning in (legend or {}).items()]
    return RuleOptions.of(rules, read_legend(entries))
