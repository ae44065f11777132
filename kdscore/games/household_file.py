"""The household's file in the games folder: reading it, building it, and keeping it up to date."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.grid.players import checked_name
from kdscore.games.folder import games_folder, listed_games, one_writer, read_game_file
from kdscore.language import tr
from kdscore.messages.terms import colour_named
from kdscore.model.errors import NOWHERE, InputError, SaveError
from kdscore.model.player import COLOURS, COUNTING_LEVELS, MOST_HEAD_START, Player
from kdscore.model.text import fold_case
from kdscore.storage import save_file

_SETTINGS = "name", "colour", "head_start", "counting"


class Member(NamedTuple):
    """What the household's file stores about one person."""

    name: str = ""
    colour: str = ""
    head_start: int = 0
    counting: str = ""
    joined_in: str = ""  # the id of the game in which the name was first given


Members = dict[str, Member]
"""The members by the key of each name, the most recently seated first."""


def member_of(player: Player) -> Member:
    """Return a player's name, colour, head start and counting level as a member."""
    colour, counting = player.preferences
    return Member(player.name, colour, player.head_start, counting)


def _file() -> Path:
    """Return the path of the household's file."""
    return games_folder() / ".household.json"


def read_members() -> Members:
    """Read the household's file. If it is missing, it is built from the saved games."""
    try:
        members = map(_member_from, json.loads(_file().read_bytes())["members"])
        return {fold_case(each.name): each for each in members}
    except (FileNotFoundError, NotADirectoryError):
        return _build_from_the_games()
    except (OSError, ValueError, TypeError, KeyError, RecursionError, InputError):
        message = tr(
            "The household in {file} cannot be read. Mend that file, or delete it to have it built "
            "again from the saved games.",
            file=_file(),
        )
        raise InputError(message) from None


def _member_from(written: dict[str, Any]) -> Member:
    """Return a member from the file's JSON. It raises an error if any value is bad."""
    member = Member(**written)
    has_the_types = list(map(type, member)) == list(map(type, Member()))
    has_known_words = member.colour in ("", *COLOURS) and member.counting in ("", *COUNTING_LEVELS)
    if not has_the_types or not has_known_words or not 0 <= member.head_start <= MOST_HEAD_START:
        raise ValueError("member")
    return member._replace(name=checked_name(member.name, NOWHERE))


def save_members(members: Members) -> None:
    """Replace the household's file with these members."""
    written = {"members": [each._asdict() for each in members.values()]}
    save_file(str(_file()), json.dumps(written, indent=2, ensure_ascii=False).encode())


def _build_from_the_games() -> Members:
    """Build the household from the saved games, save it if that is possible, and return it.

    Each name is taken as its latest game has it. Imported games come last, because a log may lack
    head starts.
    """
    members: Members = {}
    seen: set[str] = set()
    latest_first = listed_games()[::-1]
    for game in sorted(latest_first, key=lambda each: each.is_imported):
        has_no_new_name = game.seats and seen.issuperset(game.seats)
        contents = None if has_no_new_name else read_game_file(game)
        if contents:
            people = _people(contents.players)
            members |= {key: each for key, each in people.items() if key not in members}
            if len(people) == len(contents.players):
                seen.update(game.seats)
    with suppress(SaveError), one_writer():
        if members and not _file().exists():
            save_members(members)
    return members


def _people(players: Iterable[Player]) -> Members:
    """Return the players as members, without any empty seat that is only called after a colour."""
    people = {}
    for player in players:
        member = member_of(player)
        if not player.is_waiting or not colour_named(player.name) or member != Member(player.name):
            people[player.key] = member
    return people


def note_the_seats(
    before: GameFile, after: GameFile, is_an_earlier_game: Callable[[], bool]
) -> None:
    """Store in the household's file what a change to a game has set for its players.

    A correction of an earlier game only adds new names. If the household's file is damaged, nothing
    is stored, so that the game can still be saved.
    """
    was = _people(before.players)
    now = _people(after.players) | {p.key: member_of(p) for p in after.players if p.key in was}
    if now == was:
        return
    try:
        stored = read_members()
    except InputError:
        return
    newcomers = {key: each._replace(joined_in=after.identity.id) for key, each in now.items()}
    members = dict(stored)
    if now.keys() - was.keys():  # a name that was new in this game, and is replaced, was a slip
        for key in was.keys() - now.keys():
            if key in members and members[key].joined_in == after.identity.id:
                del members[key]
    changed = [key for key in now if now[key] != was.get(key)]
    if is_an_earlier_game():
        members |= {key: newcomers[key] for key in changed if key not in members}
    else:
        members = {key: members.get(key, newcomers[key]) for key in changed} | members
        for key in changed:
            members[key] = _with_what_was_set(members[key], was.get(key, Member()), now[key])
    if list(members.items()) != list(stored.items()):
        save_members(members)


def _with_what_was_set(member: Member, was: Member, now: Member) -> Member:
    """Return the member with each setting that differs between `was` and `now` as it is `now`."""
    changed = [name for name in _SETTINGS if getattr(now, name) != getattr(was, name)]
    return member._replace(**{name: getattr(now, name) for name in changed})
