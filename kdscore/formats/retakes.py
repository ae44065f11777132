"""Photos that are too poor to use, and what to do about each."""

from collections.abc import Iterable

from kdscore.language import tr, tr_later
from kdscore.model.errors import InputError
from kdscore.model.player import Player

_RETAKES = {
    "hidden": tr_later(
        "{player}'s kingdom is not clear: take the photo again from above, with nothing on "
        "the squares."
    ),
    "edge": tr_later(
        "{player}'s kingdom is cut off: take the photo again, with some table on every side."
    ),
    "steep": tr_later(
        "{player}'s kingdom is seen from too low: take the photo again from straight above."
    ),
    "small": tr_later("{player}'s kingdom is too small to read: take the photo again from closer."),
    "oversize": tr_later(
        "{player}'s kingdom runs into other tiles: move them apart, and take the photo again."
    ),
    "unknown-tile": tr_later(
        "{player}'s tiles look like Queendomino or Origins, which photos cannot read: enter "
        "the squares instead."
    ),
}


def retake_advice(reason: str, player: str) -> str:
    """Return the sentence that tells a player what to do about a photo that cannot be used.

    `reason` is that of the photo's main doubt, such as "edge". `player` is the name to show.
    """
    return tr(_RETAKES.get(reason, _RETAKES["hidden"]), player=player)


def refuse_poor_photos(players: Iterable[Player]) -> None:
    """Raise `InputError` if any player's photo shows too little of the kingdom to score it."""
    for player in players:
        if doubt := player.hopeless_doubt:
            advice = retake_advice(doubt.reason, player.spoken_name)
            raise InputError(f"{advice} {tr('To type it, run: kdscore enter')}", player.place)
