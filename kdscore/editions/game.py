"""A game as it was written down, with its rules, before anybody has judged it."""

from dataclasses import dataclass

from kdscore.editions.rules import Rules
from kdscore.model.contestant import Contestant, DraftLine


@dataclass(frozen=True)
class Game:
    """With a draft, each kingdom is a bare castle until the referee replays the moves."""

    players: tuple[Contestant, ...]
    rules: Rules
    draft: tuple[DraftLine, ...] | None = None
    files: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    half_entered: bool = False
    unread: tuple[str, ...] = ()  # free text of the files that is not the title
    winners: tuple[str, ...] = ()  # named by the table, for a tie with a score by hand
    is_imported: bool = False  # from a log, which does not say which expansions were on the table
    frame_is_in_doubt: bool = False  # while the table is asked whether it played 7×7
