"""What the referee and the searches find, as plain facts. `messages` puts them into words."""

from typing import NamedTuple

from kdscore.model.box import Domino
from kdscore.model.geometry import Cell
from kdscore.model.square import Piece, Square

# The facts behind a problem. A problem that needs no facts has only its code and its cells.


class Oversize(NamedTuple):
    height: int
    width: int


class Stranded(NamedTuple):
    """Dominoes that no order of laying connects to the castle."""

    dominoes: tuple[Domino, ...]
    looks_legal: bool = False  # whether it would be legal with dominoes that other kingdoms need


class TooManySquares(NamedTuple):
    square: Square
    used: int
    in_box: int


class TooManyDominoes(NamedTuple):
    domino: Domino
    used: int
    in_box: int


class TooManyPieces(NamedTuple):
    piece: Piece
    used: int


class TooManyPlayers(NamedTuple):
    players: int


class TooManyCounted(NamedTuple):
    """The players together have more of something, such as towers, than the box has."""

    name: str
    used: int
    in_box: int


class PieceWithoutSource(NamedTuple):
    """A player has more of a piece than squares of the kind that each such piece comes from."""

    player: str
    piece: Piece
    used: int
    source: Square
    sources: int


class AwardInDoubt(NamedTuple):
    """An award that is claimed wrongly, or whose holder is not known."""

    name: str
    title: str
    claim: str  # the YAML that claims the award in a file
    measured: str
    leaders: tuple[str, ...]
    claimants: tuple[str, ...]
    by_hand: tuple[str, ...]  # players with only a score, who may have the most without showing it


class Unsure(NamedTuple):
    """A photo left some squares in doubt."""

    reason: str
    could_change_winner: bool | None = None  # None if unknown, or if there is only one player
    is_hopeless: bool = False  # whether only a better photo will help


class BadMove(NamedTuple):
    domino: Domino


class BadDiscard(NamedTuple):
    """A domino was discarded, although it had a legal place."""

    domino: Domino
    fitted_at: tuple[Cell, Cell]


class BadLine(NamedTuple):
    """A line of the draft has the wrong number of dominoes, or of picks by some player."""

    line: int
    dominoes: int
    wrong_picks: tuple[tuple[str, int], ...]  # each player with the number of their picks
    line_size: int
    kings: int


class TooManyLines(NamedTuple):
    lines: int
    most: int
    cured_by: str | None  # the name of a rule under which the draft has more lines


class OutOfTurn(NamedTuple):
    """A player picked out of turn. `order` is the order that the line before had set."""

    player: str
    line: int
    order: tuple[tuple[str, Domino], ...]


class Repeated(NamedTuple):
    """A domino is dealt a second time in a draft."""

    domino: Domino
    line: int
    first_line: int


Facts = (
    Oversize
    | Stranded
    | TooManySquares
    | TooManyDominoes
    | TooManyPieces
    | TooManyPlayers
    | TooManyCounted
    | PieceWithoutSource
    | AwardInDoubt
    | Unsure
    | BadMove
    | BadDiscard
    | BadLine
    | TooManyLines
    | OutOfTurn
    | Repeated
)

# The likely causes of a problem.


class ForgottenRule(NamedTuple):
    rule: str


class MissingLine(NamedTuple):
    """A row or a column may have been left out. `typed` is how many the grid has."""

    direction: str  # "row" or "column"
    typed: int


class SameKingdom(NamedTuple):
    one: str
    other: str


Cause = ForgottenRule | MissingLine | SameKingdom
