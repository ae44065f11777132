"""What can be wrong with a game, what is worth a remark, and the corrections on offer."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from kdscore.model.contestant import Contestant
from kdscore.model.errors import NOWHERE, SourceLocation
from kdscore.model.facts import Cause, Facts, Stranded, Unsure
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes


class Code(StrEnum):
    """The problems that any game can have. An edition may add its own."""

    NO_CASTLE = "no-castle"
    MANY_CASTLES = "many-castles"
    TOO_LARGE = "too-large"
    DETACHED = "detached"
    NOT_DOMINOES = "not-dominoes"
    NO_CONNECTION = "no-connection"
    OVERLAP = "overlap"
    MUST_PLACE = "must-place"
    DRAFT_ORDER = "draft-order"
    BAD_LINE = "bad-line"
    REPEATED_DOMINO = "repeated-domino"
    NOT_IN_BOX = "not-in-box"
    BOX_EXCEEDED = "box-exceeded"
    PLAYER_COUNT = "player-count"
    BAD_PIECES = "bad-pieces"

    HOLDER_UNKNOWN = "holder-unknown"
    BOX_UNPROVEN = "box-unproven"
    UNSURE_SQUARE = "unsure-square"
    BAD_TAKEN_OFF = "bad-taken-off"


WARNINGS = {
    Code.NOT_IN_BOX,
    Code.BOX_EXCEEDED,
    Code.BOX_UNPROVEN,
    Code.PLAYER_COUNT,
    Code.BAD_PIECES,
    Code.HOLDER_UNKNOWN,
    Code.UNSURE_SQUARE,
    Code.BAD_TAKEN_OFF,
}

MISPLAYS = "stand", "remove"
"""The table's choices for all the misplaced dominoes of a game."""

TAKEN_OFF = "taken-off"
"""The table's choice that names the squares which come off one kingdom."""

_ABOUT_AS_LIKELY = 5  # two fixes are about as likely if their odds differ by less than this factor


class Slip(Enum):
    """The kinds of typing slip."""

    SQUARES = auto()
    PRINTED_OR_A_PIECE = auto()
    SWAP = auto()
    CROWN_ON_NEIGHBOUR = auto()
    ROW_SHIFTED = auto()
    HOLE_LEFT_OUT = auto()
    SQUARE_LEFT_OUT = auto()
    ONE_TOO_MANY = auto()
    ROWS_SWAPPED = auto()


@dataclass(frozen=True)
class Fix:
    """A likely correction of a typing slip."""

    player: str
    changes: Changes = field(hash=False)
    changes_winner: bool
    winners: tuple[str, ...]
    clears_all: bool  # whether the whole game is then free of problems
    is_legal: bool = False  # whether the corrected kingdom is known to have no misplay
    slip: Slip = Slip.SQUARES
    left_out: tuple[Cell, ...] = ()  # where a square or a hole was not typed, and the rest moved
    odds: float = 0  # likelihood relative to the problem's other fixes; 0 if not estimated

    @property
    def cells_to_check(self) -> tuple[Cell, ...]:
        """Return the slip's own cells, without the later ones that it has only moved."""
        if self.slip is Slip.ONE_TOO_MANY:
            return (min(self.changes),)
        return self.left_out or tuple(self.changes)


@dataclass(frozen=True)
class Problem:
    """A broken rule, or a reason to doubt the result."""

    code: StrEnum
    facts: Facts | None = None
    cells: tuple[Cell, ...] = ()
    player: str | None = None
    place: SourceLocation = NOWHERE
    fixes: tuple[Fix, ...] = ()
    cause: Cause | None = None
    settled: str | None = None  # the table's choice that settles the problem, if any
    # The referee leaves `message` and `hint` empty. `messages` writes them from the fields above.
    message: str = ""
    hint: str = ""  # what to do about the problem

    @property
    def severity(self) -> str:
        return "error" if self.is_error else "warning"

    @property
    def is_error(self) -> bool:
        return self.code not in WARNINGS

    @property
    def is_a_misplay(self) -> bool:
        """Return whether the problem is a domino that is unconnected or outside the frame."""
        return self.code in (Code.NO_CONNECTION, Code.TOO_LARGE)

    @property
    def is_shown_by_the_box(self) -> bool:
        """Return whether this is a misplay that shows only when all the kingdoms share one box."""
        return isinstance(self.facts, Stranded) and self.facts.looks_legal

    @property
    def asks_for_a_retake(self) -> bool:
        """Return whether the problem is a photo that is too poor to use."""
        return isinstance(self.facts, Unsure) and self.facts.is_hopeless

    @property
    def cause_comes_first(self) -> bool:
        """Return whether the problem has a cause that is likelier than its fixes.

        For a warning, a fix that clears every problem is likelier, because many slips happen to
        make a domino of an expansion.
        """
        complete_fix = any(fix.clears_all for fix in self.fixes)
        return self.cause is not None and (self.is_error or not complete_fix)

    @property
    def likeliest_fix(self) -> Fix | None:
        """Return the first fix, or None if there is none or the problem's cause is likelier."""
        return self.fixes[0] if self.fixes and not self.cause_comes_first else None

    @property
    def likely_fixes(self) -> tuple[Fix, ...]:
        """Return the likeliest fix, if any, and those of the next two that are about as likely."""
        first = self.likeliest_fix
        if not first:
            return ()
        rivals = (fix for fix in self.fixes[1:3] if fix.odds * _ABOUT_AS_LIKELY > first.odds)
        return first, *rivals

    def cells_to_check(self, player: str) -> set[Cell]:
        """Return the cells of this player's kingdom that should be compared with the table.

        They are the cells at fault or, if the problem blames none, the cells of its likely fixes.
        """
        if self.cells:
            return set(self.cells) if player == self.player else set()
        own_fixes = (fix for fix in self.likely_fixes if fix.player == player)
        return {cell for fix in own_fixes for cell in fix.cells_to_check}

    def of(self, player: Contestant) -> "Problem":
        """Return a copy with the player's name, and with its first square's place in the file."""
        place = player.places.get(self.cells[0], player.place) if self.cells else player.place
        return replace(self, player=player.name, place=place)


class Topic(Enum):
    """What a note is about. A comment says what the note's `detail` holds."""

    ROOM_BESIDE_CASTLE = auto()
    FRAME_RULING = auto()  # detail: the bonus's title
    STRANDED_UNPROVEN = auto()
    HALF_ENTERED = auto()
    UNREAD_TEXT = auto()  # detail: the text
    RULE_IN_TITLE = auto()  # detail: the rule's name
    TYPO_SEARCH_CUT_SHORT = auto()
    SAME_KINGDOM = auto()
    TIE_BY_HAND = auto()
    WINNER_DISAGREES = auto()  # detail: the name that the table gave


class Note(NamedTuple):
    """The facts of a remark, which is worth saying but is no problem."""

    topic: Topic
    detail: str = ""
    players: tuple[str, ...] = ()


def cells_of(problems: Iterable[Problem]) -> set[Cell]:
    """Return all the cells that these problems blame, which a board marks."""
    return {cell for problem in problems for cell in problem.cells}
