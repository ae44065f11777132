"""What the referee and the searches find, as plain facts. `messages` puts them into words."""

from typing import NamedTuple

from kdscore.model.box import Domino
from kdscore.model.geometry import Cell
from kdscore.model.square import Piece, Square

# The facts behind a problem. One that needs none has only its code and its cells.


class Oversize(NamedTuple):
    height: int
    width: int


class Stranded(NamedTuple):
    dominoes: tuple[Domino, ...]
    looks_legal: bool = False  # with dominoes that the other kingdoms need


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
    name: str
    used: int
    in_box: int


class PieceWithoutSource(NamedTuple):
    """Each of these pieces must come from a square of one kind in the same kingdom."""

    player: str
    piece: Piece
    used: int
    source: Square
    sources: int


class AwardInDoubt(NamedTuple):
    name: str
    title: str
    claim: str  # how a file claims it
    measured: str
    leaders: tuple[str, ...]
    claimants: tuple[str, ...]
    by_hand: tuple[str, ...]  # those who may lead unseen


class Unsure(NamedTuple):
    reason: str
    could_change_winner: bool | None = None  # None if that is not known, or nobody can lose
    is_hopeless: bool = False  # whether only a better photo will help


class BadMove(NamedTuple):
    domino: Domino


class BadDiscard(NamedTuple):
    domino: Domino
    fitted_at: tuple[Cell, Cell]


class BadLine(NamedTuple):
    line: int
    dominoes: int
    wrong_picks: tuple[tuple[str, int], ...]  # each player with the number of their picks
    line_size: int
    kings: int


class TooManyLines(NamedTuple):
    lines: int
    most: int
    cured_by: str | None  # a rule that has more lines


class OutOfTurn(NamedTuple):
    player: str
    line: int
    order: tuple[tuple[str, Domino], ...]


class Repeated(NamedTuple):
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
    direction: str  # "row" or "column"
    typed: int


class SameKingdom(NamedTuple):
    one: str
    other: str


Cause = ForgottenRule | MissingLine | SameKingdom
