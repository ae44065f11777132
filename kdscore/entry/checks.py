"""The checks that a game must pass after every change, or else the whole change is refused."""

from collections.abc import Iterator

from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.grid.players import check_players
from kdscore.formats.source import Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.model.square import Square


def check_change(before: GameFile, contents: GameFile) -> None:
    """Raise `InputError` unless the changed game can be written to a file and read back.

    `before` is the game before the change, whose unchanged players need no second check.
    """
    check_players(contents.players)
    _check_meanings(contents)
    if contents.options == before.options:  # then the other players read back as they did
        changed = tuple(each for each in contents.players if each not in before.players)
        new = tuple(each for each in contents.unclaimed if each not in before.unclaimed)
        contents = contents._replace(players=changed, unclaimed=new)
    try:
        read_files([Source(write_game_file(contents))])
    except InputError as error:
        message = tr("That cannot be saved, so nothing was changed. {reason}", reason=error.message)
        raise InputError(message) from None


def _check_meanings(contents: GameFile) -> None:
    """Raise `InputError` if a kingdom has a terrain, piece or count that the rules lack."""
    notation = contents.options.notation()
    terrains = {None, *notation.rules.terrains}
    counts = {count.name for count in notation.rules.counts}

    def has_a_meaning(player: Player) -> bool:
        """Return whether the rules have all of this player's terrains, pieces and counts."""
        squares = set(_squares_of(player))
        return (
            all(square.terrain in terrains for square in squares)
            and all(piece in notation.pieces for square in squares for piece in square.pieces)
            and all(name in counts for name, number in player.counts.items() if number)
        )

    for player in contents.players:
        if not has_a_meaning(player):
            raise InputError(
                tr(
                    "{player} has squares, pieces or counts that those rules lack.",
                    player=player.name,
                )
            )
    if not all(map(has_a_meaning, contents.unclaimed)):
        raise InputError(tr("First say whose the other kingdoms are."))


def _squares_of(player: Player) -> Iterator[Square]:
    """Yield the squares on a player's board, and those that its doubts and guesses name."""
    yield from player.kingdom.squares.values()
    doubts = *player.reading.doubts, *player.reading.guessed_doubts
    readings = [changes for doubt in doubts for changes in doubt.alternatives]
    for changes in [*readings, *player.reading.guessed]:
        yield from filter(None, changes.values())
    yield from filter(None, (each.seen for each in player.reading.overruled))
