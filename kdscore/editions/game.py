"""A game as it was written down, with its rules, before anybody has judged it."""

from dataclasses import dataclass

from kdscore.editions.rules import Rules
from kdscore.model.contestant import Contestant, DraftLine


@dataclass(frozen=True)
class Game:
    """The players and the rules of one game, ready to be judged.

    If the game has a draft, each kingdom is only a castle until the referee replays the moves.
    """

    players: tuple[Contestant, ...]
    rules: Rules
    draft: tuple[DraftLine, ...] | None = None
    files: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    half_entered: bool = False
    unread: tuple[str, ...] = ()  # free text of the files that is not the title
    winners: tuple[
        str, ...
    ] = ()  # the winners that the table named, for a tie with a score by hand
    # Whether the game is from a log, which does not say which expansions were on the table.
    is_imported: bool = False
    frame_is_in_doubt: bool = False  # whether the table has still to confirm that it played 7×7
