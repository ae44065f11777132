"""Standings over many games."""

import datetime
from enum import Enum, auto
from typing import NamedTuple


class Appearance(NamedTuple):
    """One player's part in one game."""

    name: str
    points: int
    rank: int
    players: int
    colour: str = ""  # the player's chosen colour, if any


class SeasonRow(NamedTuple):
    """One player's season. The appearances are in the order of the games."""

    appearances: tuple[Appearance, ...]
    rank: int = 0

    @property
    def name(self) -> str:
        return self.appearances[0].name

    @property
    def games(self) -> int:
        return len(self.appearances)

    @property
    def wins(self) -> int:
        return sum(each.rank == 1 for each in self.appearances)

    @property
    def share(self) -> float:
        """Return the fraction of the player's games that the player won."""
        return self.wins / self.games

    @property
    def total(self) -> int:
        return sum(each.points for each in self.appearances)

    @property
    def average(self) -> float:
        return self.total / self.games

    @property
    def best(self) -> int:
        """Return the player's highest score in one game."""
        return max(each.points for each in self.appearances)


class Flaw(Enum):
    """What is wrong with a file or a play of the season. A comment says what its detail holds."""

    UNREADABLE = auto()  # detail: the error
    REPEATED = auto()
    HALF_ENTERED = auto()
    HIDDEN = auto()  # the result is still hidden; used only on the phone page
    UNDATED = auto()  # detail: the date as written, if there is one
    COPY = auto()  # detail: the first file with this game
    LIKELY_COPY = auto()  # detail: the game with this day and these points, and its scores
    CONFLICT = auto()  # detail: a file with this id and another result
    DOUBTFUL = auto()  # detail: the log, which an import would ask about
    ALONE = auto()
    OPEN_WINNER = auto()
    BAD_PLAY = auto()  # detail: why a play of a log cannot count
    SUM = auto()  # a row of totals or averages
    # These flaws are of a log as a whole. Their sentences in `messages` show what the detail is.
    NO_ROWS = auto()
    NO_PLAYS = auto()
    MISSPELT_GAME = auto()
    NOT_PLAYERS = auto()
    HEAD_STARTS = auto()
    NO_SUCH_COLUMN = auto()
    OPEN_QUOTE = auto()
    WORKSHEETS = auto()
    BAD_WORKSHEET = auto()
    GUESTS = auto()
    MISSING_PAGES = auto()
    BAD_RECORD = auto()
    # A game with any of these flaws is still counted.
    PROVISIONAL = auto()
    FRAME_IN_DOUBT = auto()
    UNDATED_TWIN = auto()  # detail: the row of another log with these names and points
    UNREAD_TEXT = auto()  # detail: the text
    WINNER_DISAGREES = auto()  # detail: the name
    STRANGER = auto()  # detail: the name of a winner who did not play
    UNCLEAR_YEAR = auto()  # detail: the date as written
    IMPOSSIBLE_DATE = auto()  # detail: the day


class FlawedFile(NamedTuple):
    file: str
    flaw: Flaw
    detail: str = ""


class PlayedGame(NamedTuple):
    """All that a season keeps of one game, from a file of its own or from a log."""

    file: str
    number: int | None  # the play's number in its log; None for a game with a file of its own
    date: str
    day: datetime.date | None
    game: str  # "kingdomino", "queendomino" or "origins"
    appearances: tuple[Appearance, ...] = ()
    kingdoms: int = 0  # a hash of the grids and any picks, which a copy shares; 0 if it has none
    left_out: tuple[Flaw, str] | None = None
    flaws: tuple[tuple[Flaw, str], ...] = ()
    has_open_error: bool = False
    winner_is_open: bool = False  # if so, the game is left out after its copies have been found
    id: str = ""
    begun_at: str = ""  # when an unfinished game was begun, as its file gives it
    # How many squares each player of an unfinished game has, with None for a player who is done.
    squares_so_far: tuple[int | None, ...] = ()
    is_hidden: bool = False  # whether the phone page hides the result until it has been counted
    worksheet: str = ""  # the play's worksheet, if its workbook has several
    play_id: str = ""  # the id that the log gives the play, if any
    is_imported: bool = False
    among_alike: int = 0  # which of its log's identical plays an imported game was; 0 if unknown

    @property
    def place(self) -> str:
        """Return the game's file, with the worksheet and number of a play, as in `log.csv:12`."""
        if self.number is None:
            return self.file
        return ":".join(filter(None, [self.file, self.worksheet, str(self.number)]))

    @property
    def winners(self) -> list[Appearance]:
        """Return the players who came first, or none while the winner is open."""
        return [each for each in self.appearances if each.rank == 1 and not self.winner_is_open]

    @property
    def is_finished(self) -> bool:
        return any(each.rank for each in self.appearances)


class Season(NamedTuple):
    games: int
    rows: tuple[SeasonRow, ...]  # the best first
    flawed: tuple[FlawedFile, ...]
    similar_names: tuple[tuple[str, str], ...]
    played: tuple[PlayedGame, ...] = ()  # the games, the newest first, unfinished games included
    kinds: tuple[str, ...] = ()  # which games, such as "origins", are among those that count
    has_open_error: bool = False
    order: str = "wins"  # the figure by which the rows are ordered

    @property
    def counted(self) -> list[PlayedGame]:
        """Return the games that count towards the standings, the oldest first."""
        return [game for game in reversed(self.played) if not game.left_out]
