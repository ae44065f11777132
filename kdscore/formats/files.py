"""Files of either format, joined into one game."""

import re
from collections.abc import Iterable, Sequence

from kdscore.editions.rules import Rules
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.dominoes import no_records
from kdscore.formats.game_file import read_game_file
from kdscore.formats.grids import check_players
from kdscore.formats.source import Source
from kdscore.formats.text_file import read_text_file
from kdscore.model.errors import InputError, SourceLocation, nearest
from kdscore.model.game import Game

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


def read_file(source: Source, extra: RuleOptions, earlier_players: int = 0) -> GameFile:
    """What one file says, whichever format it is in."""
    if is_game_file(source):
        return read_game_file(source, extra, earlier_players)
    return read_text_file(source, extra.notation(), earlier_players)


def read_game(sources: Iterable[Source], extra: RuleOptions = NO_OPTIONS) -> Game:
    """One game from all the sources, with what the command line adds."""
    contents: list[GameFile] = []
    files: list[str] = []
    for source in sources:
        players = check_players(player for each in contents for player in each.players)
        contents.append(read_file(source, extra, len(players)))
        files += [source.file] if source.file else []
    return join(contents, files, extra)


def open_game(files: Iterable[str], extra: RuleOptions = NO_OPTIONS) -> Game:
    """One game from the files with these names."""
    return read_game(map(Source.open, files), extra)


def join(
    contents: Sequence[GameFile], files: Sequence[str], extra: RuleOptions = NO_OPTIONS
) -> Game:
    """One game from what several files say."""
    players = check_players(player for each in contents for player in each.players)
    rules = _pooled(contents, extra).rules(players)
    record = next((each for each in contents if each.draft is not None), None)
    if record:
        _check_record(record.places["draft"], len(contents), rules)
    title = next((each.title for each in contents if each.title), "")
    date = next((each.date for each in contents if each.date), "")
    draft = record.draft if record else None
    half_entered = any(each.entering is not None for each in contents)
    return Game(players, rules, draft, tuple(files), title, date, half_entered)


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
