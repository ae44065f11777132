"""The public calls. Each uses a reader or the referee, and `messages` for any sentences."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kdscore.advice import moves
from kdscore.advice.review import review, with_a_note_on_copies
from kdscore.editions.game import Game
from kdscore.editions.rules import STANDARD, Rules
from kdscore.formats.files import read_game
from kdscore.formats.grid.dominoes import read_domino
from kdscore.formats.grid.lines import lines_of
from kdscore.formats.grid.notation import Notation, read_legend
from kdscore.formats.grid.players import read_player
from kdscore.formats.inputs import input_of, open_input
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import Source
from kdscore.formats.text.text_file import TextFile
from kdscore.messages.problems import in_words
from kdscore.messages.results import with_words
from kdscore.model.contestant import Contestant
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.kingdom import Kingdom
from kdscore.model.score import Score
from kdscore.model.text import quoted
from kdscore.output.as_json import result_json
from kdscore.referee import scoring
from kdscore.referee.answers import Placement
from kdscore.referee.legality import examine
from kdscore.referee.result import GameResult, Verdict


class Result(GameResult):
    """A whole game, checked, scored and ranked, which can be written as JSON or SVG."""

    def to_json(self) -> str:
        """Return the line of JSON that `kdscore score --json` prints."""
        return result_json(self)

    def to_svg(self) -> str:
        """Return the score sheet as the text of an SVG picture."""
        from kdscore.output.svg import score_sheet  # loads rich

        return score_sheet(self)


class _WrongTypeError(InputError, TypeError):
    """A public call was given an argument of the wrong type."""

    def __init__(self, call: str, wanted: str, value: object) -> None:
        super().__init__(f"{call} takes {wanted}, not {type(value).__name__}.")


def load(
    file: str | os.PathLike[str],
    *more: str | os.PathLike[str],
    rules: Rules | None = None,
    legend: Mapping[str, str] | None = None,
) -> Game:
    """Read a game from files or photos. `rules` and `legend` add to those of the files."""
    inputs = (open_input(os.fspath(each)) for each in (file, *more))
    return read_game(inputs, _options(rules, legend))


def loads(
    text: str | bytes, *, rules: Rules | None = None, legend: Mapping[str, str] | None = None
) -> Game:
    """Read a game from the text or the bytes of a file."""
    if not isinstance(text, str | bytes | bytearray):
        raise _WrongTypeError("loads", "text or bytes", text)
    source = Source(text) if isinstance(text, str) else input_of(bytes(text))
    return read_game([source], _options(rules, legend))


def parse_kingdom(
    text: str | Sequence[str],
    *,
    legend: Mapping[str, str] | None = None,
    rules: Rules | None = None,
) -> Kingdom:
    """Read one kingdom from a grid such as "l1ff1/lcw/lm2s", or from a list of its rows."""
    options = _options(rules, legend)
    if not isinstance(text, str):
        given = text if isinstance(text, list | tuple) else [text]
        for row in given:
            if not isinstance(row, str):
                raise _WrongTypeError("parse_kingdom", "text, or a list of rows as text", row)
        notation = options.notation()
        lines = lines_of(Source("\n".join(text)).whole, notation)
        rows = [row for line in lines for row in line.rows]
        if rows:
            return read_player("", NOWHERE, rows, notation).kingdom
    file = TextFile(Source(text if isinstance(text, str) else ""))
    contents = file.read(file.options.plus(options))
    first, *others = contents.players
    if others:
        raise InputError("This is a second kingdom. Give one at a time.", others[0].place)
    if contents.text.unread or first.points_by_hand is not None:
        stray = contents.text.unread[0] if contents.text.unread else str(text)
        raise InputError(f"{quoted(stray)} is not a row. Give only a grid.")
    return first.kingdom


def score(kingdom: Kingdom, rules: Rules | None = None) -> Score:
    """Score one kingdom, legal or not: its territories, and all other points under the rules."""
    _check_is_a_kingdom("score", kingdom)
    return scoring.score(kingdom, rules)


def check(kingdom: Kingdom, rules: Rules | None = None) -> Verdict:
    """Return the verdict on whether one kingdom, taken alone, could have been built legally."""
    _check_is_a_kingdom("check", kingdom)
    rules = (rules or STANDARD).for_kingdoms([kingdom])
    verdict = examine(kingdom, rules).verdict(rules.box)
    return replace(verdict, problems=tuple(in_words(each, rules) for each in verdict.problems))


def judge(game: Game) -> Result:
    """Check, score and rank a game, and look for the typing slips behind its problems."""
    if not isinstance(game, Game):
        raise _WrongTypeError("judge", "a Game from load or loads", game)
    result = with_a_note_on_copies(review(game))
    return Result(**vars(with_words(result)))


def placements(kingdom: Kingdom, domino: str | int, rules: Rules | None = None) -> list[Placement]:
    """Return every legal place for a domino in a kingdom, the highest score first.

    The domino is given by its number or by its halves.
    """
    _check_is_a_kingdom("placements", kingdom)
    if not kingdom.castles:
        raise InputError("This kingdom has no castle to build from. Write C where it stands.")
    rules = (rules or STANDARD).for_kingdoms([kingdom])
    tile = read_domino(str(domino), rules, Notation(rules))
    return list(moves.placements(Contestant("", kingdom), tile, rules))


def _check_is_a_kingdom(call: str, value: object) -> None:
    """Raise an error that names the public function `call`, unless the value is a `Kingdom`."""
    if not isinstance(value, Kingdom):
        raise _WrongTypeError(call, "a Kingdom from parse_kingdom", value)


def _options(rules: Rules | None, legend: Mapping[str, str] | None) -> RuleOptions:
    """Convert the `rules` and `legend` of a public call into the options that the readers take."""
    entries = [(key, meaning, NOWHERE) for key, meaning in (legend or {}).items()]
    return RuleOptions.of(rules, read_legend(entries))
