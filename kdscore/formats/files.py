"""Reading the files of one game, in any format, and joining them into a `Game`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from kdscore.editions.game import Game
from kdscore.editions.rules import EDITIONS
from kdscore.formats import limits
from kdscore.formats.contents import FreeText, GameFile, Identity
from kdscore.formats.grid.players import check_players
from kdscore.formats.inputs import Input
from kdscore.formats.photos import Photo, Progress, read_photos
from kdscore.formats.retakes import refuse_poor_photos
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.formats.source import STDIN, Source
from kdscore.formats.text.text_file import TextFile
from kdscore.formats.yaml.game_file import YamlFile
from kdscore.language import ENGLISH, speaking
from kdscore.model.errors import NOWHERE, InputError, SourceLocation, nearest
from kdscore.model.text import fold_case, join_with_and

# A file that cannot be read is tried again under other rules only within these limits. They are
# more than any real game needs, and small enough for reading a file several times.
_MOST_CHARACTERS_TO_RETRY = 20_000
_MOST_LINES_TO_RETRY = 250
_GAME_KEY = re.compile(
    r"""(?imx) ^[ \t]* (?:-\ +)? ["']? (?:players|kingdom) ["']? \ *:
    | ^[ \t]* \{ \s* ["']? \w+ ["']? \ *:
    | \A\s* \[ \s* (?:\[\s*)? "
    | ^[^#|\n]*: \ +[|>] [-+]? \ *$"""
)


def is_game_file(source: Source) -> bool:
    """Return whether a file is to be read as YAML or JSON, and not as plain text.

    The contents decide. A name that ends in .yaml or .yml only makes weaker signs enough.
    """
    if _GAME_KEY.search(source.text):
        return True
    if not (source.file or "").casefold().endswith((".yaml", ".yml")):
        return False
    if re.search(r"(?m)^[ \t]*(?:- +)?(?:grid|board) *:", source.text):
        return True
    keys = re.findall(r"(?m)^(\w+):", source.text)[:20]
    return any(nearest(key, ["players", "kingdom"], 0.8) for key in keys)


def read_files(
    inputs: Sequence[Input],
    added: RuleOptions = NO_OPTIONS,
    earlier_players: int = 0,
    *,
    names: Iterable[str] = (),
    progress: Progress | None = None,
) -> list[GameFile]:
    """Read the text files and photos of one game, and return what each says, in order.

    The rules and quests of any file apply to all, but each file has its own legend. `added` holds
    the options from the command line or the caller. `earlier_players` is how many players the game
    already has, for numbering "Player 3". `names` go, in order, to the kingdoms that have no name.
    `progress` is called before each photo is read.
    """
    texts = [_reader_for(each) for each in inputs if isinstance(each, Source)]
    shared = NO_OPTIONS.plus(*(RuleOptions(f.options.variants, f.options.quests) for f in texts))
    photos = [each for each in inputs if isinstance(each, Photo)]
    seen = iter(read_photos(photos, shared.plus(added).rules(), progress) if photos else ())
    typed = iter(texts)
    spare_names = iter(names)
    contents: list[GameFile] = []
    for each in inputs:
        so_far = check_players(player for found in contents for player in found.players)
        count = earlier_players + len(so_far)
        if isinstance(each, Photo):
            found = next(seen)
        else:
            file = next(typed)
            found = _read_or_suggest_rules(file, file.options.plus(shared, added), count)
        players = list(found.players)
        for index, player in enumerate(found.players):
            if player.named:
                continue
            if name := next(spare_names, None):
                players[index] = replace(player, name=name, named=True)
            elif each.file is None and len(inputs) > 1:
                players[index] = replace(player, name=f"Player {count + index + 1}")
        if isinstance(each, Photo):
            refuse_poor_photos(players)
        contents.append(found._replace(players=tuple(players)))
    return contents


@speaking(ENGLISH)
def _reader_for(source: Source) -> TextFile | YamlFile:
    """Return the YAML or plain-text reader for a file, with only the file's settings read."""
    try:
        return YamlFile(source) if is_game_file(source) else TextFile(source)
    except InputError:
        _refuse_a_log(source)
        raise


def _refuse_a_log(source: Source) -> None:
    """Raise `InputError` if the file is a log of many games.

    This is called only after reading the file as a game has failed, so that no game can be mistaken
    for a log.
    """
    from kdscore.formats.logs.play import Request
    from kdscore.formats.logs.reader import parse_log  # reading a game does not need this module

    if parse_log(source.text, Request(source.file or STDIN)):
        message = (
            "This looks like a log of many games, not like one. Give it to kdscore season, or to "
            "kdscore import."
        )
        raise InputError(message, SourceLocation(source.file))


@speaking(ENGLISH)
def _read_or_suggest_rules(
    file: TextFile | YamlFile, options: RuleOptions, earlier_players: int
) -> GameFile:
    """Read a whole file under these options, and return what it says.

    If the file can be read only with more rules, the `InputError` names the flags to add.
    `earlier_players` is how many players came before this file, for numbering "Player 3".
    """
    try:
        options.rules()
    except InputError as error:
        raise InputError(error.message, file.rules_place) from None
    try:
        return file.read(options, earlier_players)
    except InputError as error:
        _refuse_a_log(file.source)
        text = file.source.text
        if len(text) > _MOST_CHARACTERS_TO_RETRY or text.count("\n") > _MOST_LINES_TO_RETRY:
            raise
        names = _rules_that_help(file, options, error)
        if not names:
            raise
        titles = join_with_and(EDITIONS[name].title for name in names)
        flags = " ".join(f"--{name}" for name in names)
        message = f"{error.message} If this is {titles}, add {flags}."
        raise InputError(message, error.place) from None


def _rules_that_help(
    file: TextFile | YamlFile, options: RuleOptions, error: InputError
) -> list[str]:
    """Return the names of the editions that, added to the options, make the file readable.

    `error` is what reading it without them raised. The list is empty if no editions help.
    """
    for edition, _ in options.rules().extensions():
        if edition.switches_itself_on or not (edition.terrains or edition.pieces):
            continue
        more = options.plus(RuleOptions((edition.name,)))
        try:
            file.read(more)
        except InputError as later:
            got_further = _position(later) > _position(error)
            if got_further and (others := _rules_that_help(file, more, later)):
                return [edition.name, *others]
        else:
            return [edition.name]
    return []


def _position(error: InputError) -> tuple[int, int]:
    """Return the line and the column of an error, with 0 for either if it is unknown."""
    return error.line or 0, error.column or 0


def read_game(
    inputs: Iterable[Input],
    added: RuleOptions = NO_OPTIONS,
    *,
    names: Iterable[str] = (),
    progress: Progress | None = None,
) -> Game:
    """Read text files and photos, and join them into one game.

    `added` holds the options from the command line or the caller. `names` go, in order, to the
    kingdoms that have no name. `progress` is called before each photo is read.
    """
    inputs = list(islice(inputs, limits.PLAYERS + 1))  # more files must have too many players
    contents = read_files(inputs, added, names=names, progress=progress)
    return join(contents, [each.file for each in inputs if each.file], added)


@speaking(ENGLISH)
def join(
    contents: Sequence[GameFile], files: Sequence[str], added: RuleOptions = NO_OPTIONS
) -> Game:
    """Combine the contents of several files into one game, or raise `InputError` if they clash.

    `files` are the files' names, and `added` holds the options from the command line or the caller.
    It is also an error if there are no players.
    """
    players = check_players(player for each in contents for player in each.players)
    if not players:
        message = "No kingdom has been entered yet. To go on, run kdscore enter on this file."
        raise InputError(message, contents[0].places.get("players", NOWHERE))
    options = _combined_options(contents, added)
    record = next((each for each in contents if each.draft is not None), None)
    if record and len(contents) > 1:
        message = "A move-by-move record is a whole game. Give this file alone."
        raise InputError(message, record.places["draft"])
    text = FreeText(
        title=next((each.text.title for each in contents if each.text.title), ""),
        unread=tuple(line for each in contents for line in each.text.unread),
    )
    identity = Identity(
        id=contents[0].identity.id if len(contents) == 1 else "",
        is_imported=all(each.identity.is_imported for each in contents),
    )
    joined = GameFile(
        players,
        options,
        draft=record.draft if record else None,
        date=next((each.date for each in contents if each.date), ""),
        winners=_named_winners(contents),
        entering=next((each.entering for each in contents if each.entering is not None), None),
        unclaimed=tuple(kingdom for each in contents for kingdom in each.unclaimed),
        text=text,
        identity=identity,
    )
    return joined.game(files)


def _named_winners(contents: Sequence[GameFile]) -> tuple[str, ...]:
    """Return the winners that the files name, if any. Raise `InputError` if two files disagree."""
    naming = [each for each in contents if each.winners]
    for other in naming[1:]:
        if set(map(fold_case, other.winners)) != set(map(fold_case, naming[0].winners)):
            message = "An earlier file names another winner. Keep one."
            raise InputError(message, other.places["winner"])
    return naming[0].winners if naming else ()


def _combined_options(contents: Sequence[GameFile], added: RuleOptions) -> RuleOptions:
    """Combine the rule options of all the files with the `added` ones, which take precedence.

    Raise `InputError` if two files differ on the tie-break or on misplays, and `added` does not
    decide it.
    """
    pooled = NO_OPTIONS
    for each in contents:
        for key, what in ("tiebreak", "tie-break"), ("misplays", "choice for misplays"):
            chosen = getattr(pooled, key)
            own = getattr(each.options, key)
            if chosen and own and own != chosen and not getattr(added, key):
                message = f"An earlier file's {what} is '{chosen}'. Choose one with --{key}."
                raise InputError(message, each.places[key])
        pooled = pooled.plus(each.options)
    return pooled.plus(added)
