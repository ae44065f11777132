"""Files of either format, joined into one game."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from kdscore.editions.rules import Rules
from kdscore.formats import limits
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.dominoes import no_records
from kdscore.formats.game_file import YamlFile
from kdscore.formats.grids import check_players
from kdscore.formats.source import Source
from kdscore.formats.text_file import TextFile
from kdscore.model.errors import NOWHERE, InputError, SourceLocation, nearest
from kdscore.model.game import Game

_GAME_KEY = re.compile(
    r"""(?imx) ^[ \t]* (?:-\ +)? ["']? (?:players|kingdom) ["']? \ *:
    | ^[ \t]* \{ \s* ["']? \w+ ["']? \ *:
    | \A\s* \[ \s* (?:\[\s*)? "
    | ^[^#|\n]*: \ +[|>] [-+]? \ *$"""
)


def is_game_file(source: Source) -> bool:
    """Whether a file is YAML or JSON, whatever its name."""
    if _GAME_KEY.search(source.text):
        return True
    called_yaml = (source.file or "").casefold().endswith((".yaml", ".yml"))
    keys = re.findall(r"(?m)^(\w+):", source.text)[:20] if called_yaml else []
    return any(nearest(key, ["players", "kingdom"], 0.8) for key in keys)


def read_files(
    sources: Iterable[Source], extra: RuleOptions = NO_OPTIONS, earlier_players: int = 0
) -> list[GameFile]:
    """What the files of one game say. All share their rules, but each has its own legend."""
    files = [YamlFile(each) if is_game_file(each) else TextFile(each) for each in sources]
    shared = RuleOptions(tuple(name for file in files for name in file.options.variants))
    contents: list[GameFile] = []
    for file in files:
        players = check_players(player for each in contents for player in each.players)
        contents.append(
            file.read(file.options.plus(shared).plus(extra), earlier_players + len(players))
        )
    return contents


def read_game(sources: Iterable[Source], extra: RuleOptions = NO_OPTIONS) -> Game:
    """One game from all the sources, with what the command line adds."""
    sources = list(islice(sources, limits.PLAYERS + 1))  # more files must have too many players
    return join(read_files(sources, extra), [each.file for each in sources if each.file], extra)


def open_game(files: Iterable[str], extra: RuleOptions = NO_OPTIONS) -> Game:
    """One game from the files with these names."""
    return read_game(map(Source.open, files), extra)


def join(
    contents: Sequence[GameFile], files: Sequence[str], extra: RuleOptions = NO_OPTIONS
) -> Game:
    """One game from what several files say."""
    players = check_players(player for each in contents for player in each.players)
    if not players:
        message = "No kingdom has been entered yet. To go on, run kdscore enter on this file."
        raise InputError(message, contents[0].places.get("players", NOWHERE))
    rules = _pooled(contents, extra).rules(players)
    record = next((each for each in contents if each.draft is not None), None)
    if record:
        _check_record(record.places["draft"], len(contents), rules)
    title = next((each.title for each in contents if each.title), "")
    date = next((each.date for each in contents if each.date), "")
    draft = record.draft if record else None
    half_entered = any(each.entering is not None for each in contents)
    unread = tuple(line for each in contents for line in each.unread)
    return Game(players, rules, draft, tuple(files), title, date, half_entered, unread)


def _pooled(contents: Sequence[GameFile], extra: RuleOptions) -> RuleOptions:
    pooled = NO_OPTIONS
    for each in contents:
        chosen = pooled.tiebreak
        if chosen and not extra.tiebreak and each.options.tiebreak not in (None, chosen):
            message = f"An earlier file's tie-break is '{chosen}'. Choose one with --tiebreak."
            raise InputError(message, each.places["tiebreak"])
        pooled = pooled.plus(each.options)
    return pooled.plus(extra)


def _check_record(place: SourceLocation, files: int, rules: Rules) -> None:
    if files > 1:
        raise InputError("A move-by-move record is a whole game. Give this file alone.", place)
    for edition in rules.editions:
        if not edition.has_records:
            raise no_records(edition.name, place)
