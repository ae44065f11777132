"""Files of either format, joined into one game."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence

from kdscore.model.errors import NOWHERE, InputError, Place, nearest
from kdscore.model.game import Game, Sheet
from kdscore.model.kingdom import Kingdom
from kdscore.model.notation import Notation
from kdscore.model.rules import DEFAULT_TIEBREAK, VARIANTS, Rules
from kdscore.readers.dominoes import no_records
from kdscore.readers.grids import seated
from kdscore.readers.legend import read_legend
from kdscore.readers.source import Source
from kdscore.readers.text_file import read_text_file

NOTHING_EXTRA = Sheet()

# Rules above a plain grid count too: taken for a title, they would be silently ignored.
_GAME_KEY = re.compile(
    r"""(?imx) ^[ \t]* (?:-\ +)? ["']? (?:players|kingdom) ["']? \ *:
    | ^[ \t]* (?:rules?|quests?|tie[-_\ ]?break|legend) \ *:\ +[^\s#]
    | ^[ \t]* \{ \s* ["']? \w+ ["']? \ *:
    | ^[^#|\n]*: \ +[|>] [-+]? \ *$"""
)


def is_game_file(source: Source) -> bool:
    if _GAME_KEY.search(source.text):
        return True
    first_key = re.search(r"(?m)^(\w+):", source.text)
    called_yaml = (source.file or "").casefold().endswith((".yaml", ".yml"))
    return bool(called_yaml and first_key and nearest(first_key[1], ["players", "kingdom"], 0.8))


def read_sheet(source: Source, legend: Mapping[str, str], seats_taken: int = 0) -> Sheet:
    if not is_game_file(source):
        return read_text_file(source, Notation(legend), seats_taken)
    from kdscore.readers.game_file import read_game_file  # a text file need not wait for PyYAML

    return read_game_file(source, legend, seats_taken)


def read_game(sources: Iterable[Source], extra: Sheet = NOTHING_EXTRA) -> Game:
    """One game from all the sources, with what the command line adds."""
    sheets: list[Sheet] = []
    files: list[str] = []
    for source in sources:
        players = seated(player for sheet in sheets for player in sheet.players)
        sheets.append(read_sheet(source, extra.legend, len(players)))
        files += [source.file] if source.file else []
    return join(sheets, files, extra)


def open_game(files: Iterable[str], extra: Sheet = NOTHING_EXTRA) -> Game:
    return read_game(map(Source.open, files), extra)


def join(sheets: Sequence[Sheet], files: Sequence[str], extra: Sheet = NOTHING_EXTRA) -> Game:
    players = seated(player for sheet in sheets for player in sheet.players)
    rules = Rules(
        [name for sheet in (*sheets, extra) for name in sheet.variants],
        quests=[name for sheet in (*sheets, extra) for name in sheet.quests],
        tiebreak=extra.tiebreak or _tiebreak(sheets),
    ).for_kingdoms(player.kingdom for player in players)
    record = next((sheet for sheet in sheets if sheet.draft is not None), None)
    if record:
        _check_record(record.places["draft"], len(sheets), rules)
    title = next((sheet.title for sheet in sheets if sheet.title), "")
    date = next((sheet.date for sheet in sheets if sheet.date), "")
    draft = record.draft if record else None
    half_entered = any(sheet.entering is not None for sheet in sheets)
    return Game(players, rules, draft, tuple(files), title, date, half_entered)


def _tiebreak(sheets: Sequence[Sheet]) -> str:
    chosen = None
    for sheet in sheets:
        if chosen and sheet.tiebreak not in (None, chosen):
            message = f"An earlier file's tie-break is '{chosen}'. Choose one with --tiebreak."
            raise InputError(message, sheet.places["tiebreak"])
        chosen = chosen or sheet.tiebreak
    return chosen or DEFAULT_TIEBREAK


def _check_record(place: Place, sheets: int, rules: Rules) -> None:
    if sheets > 1:
        raise InputError("A move-by-move record is a whole game. Give this file alone.", place)
    for name in rules.variants:
        if not VARIANTS[name].has_records:
            raise no_records(name, place)


def load(
    file: str | os.PathLike[str],
    *more: str | os.PathLike[str],
    rules: Rules | None = None,
    legend: Mapping[str, str] | None = None,
) -> Game:
    """Read a game from one file or several. `rules` and `legend` add to those of the files."""
    extra = Sheet(legend=_checked(legend))
    if rules:
        tiebreak = None if rules.tiebreak == DEFAULT_TIEBREAK else rules.tiebreak
        extra = extra._replace(variants=rules.variants, quests=rules.quests, tiebreak=tiebreak)
    return open_game([os.fspath(each) for each in (file, *more)], extra)


def parse_kingdom(text: str, *, legend: Mapping[str, str] | None = None) -> Kingdom:
    """Read one kingdom from a grid such as "l1ff1/lcw/lm2s"."""
    first, *others = read_text_file(Source(text), Notation(_checked(legend))).players
    if others:
        raise InputError("This is a second kingdom. Give one at a time.", others[0].place)
    return first.kingdom


def _checked(legend: Mapping[str, str] | None) -> dict[str, str]:
    return read_legend([(key, meaning, NOWHERE) for key, meaning in (legend or {}).items()])
