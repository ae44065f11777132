"""The words that sentences are filled with: the games' nouns, numbers, places and lists."""

from collections.abc import Iterable
from functools import cache

from kdscore.editions.rules import Rules
from kdscore.language import languages, speaking, tr, tr_count, tr_later
from kdscore.model.geometry import Cell
from kdscore.model.player import Player
from kdscore.model.square import Square
from kdscore.model.text import fold_case, plural

COLOUR_SEATS = tr_later("Blue"), tr_later("Green"), tr_later("Pink"), tr_later("Yellow")
_OTHER_COLOURS = tr_later("Red"), tr_later("Brown"), tr_later("Purple"), tr_later("Orange")


def counted(count: int, noun: str) -> str:
    """Return a count with one of an edition's nouns, translated: `1 crown` or `2 crowns`."""
    return tr_count(f"{{count}} {noun}", f"{{count}} {plural(noun)}", count)


def points(count: int) -> str:
    """Return `1 point` or `2 points`, translated."""
    return tr_count("{count} point", "{count} points", count)


def squares(count: int) -> str:
    """Return `1 square` or `2 squares`, translated."""
    return tr_count("{count} square", "{count} squares", count)


def squares_of(count: int, terrain: str) -> str:
    """Return a number of squares of a terrain, translated, such as `5 mine`.

    Its own placeholder keeps it apart in the catalogues from `5 mines`, which counts territories.
    """
    return tr_count(f"{{squares}} {terrain}", f"{{squares}} {terrain}", count, squares=count)


def nouns(rules: Rules) -> dict[str, str]:
    """Return this game's translated words for castle, crown and territory, by placeholder."""
    crown, territory, castle = rules.game.nouns
    return {
        "castle": tr(castle),
        "the_castle": tr(f"the {castle}"),
        "crown": tr(crown),
        "crowns": tr(plural(crown)),
        "territory": tr(territory),
        "territories": tr(plural(territory)),
    }


def square_name(square: Square | None, rules: Rules) -> str:
    """Return a square or a hole in words, translated, such as `forest with 1 crown`."""
    if not square:
        return tr("a hole")
    if not square.terrain:
        return nouns(rules)["the_castle"]
    terrain = tr(square.terrain)
    mark = rules.game.nouns.crown if square.terrain.scores else "crater"
    if square.printed_crowns:
        name = tr(
            "{terrain} with {crowns}", terrain=terrain, crowns=counted(square.printed_crowns, mark)
        )
    else:
        name = tr("{terrain} with no {crown}", terrain=terrain, crown=tr(mark))
    pieces = ", ".join(tr(piece.name) for piece in square.pieces)
    return f"{name} ({pieces})" if pieces else name


def where(cell: Cell) -> str:
    """Return a cell in words, translated, such as `row 1, column 2`."""
    return tr("row {row}, column {column}", row=cell[0], column=cell[1])


def rows_of(cells: Iterable[Cell]) -> str:
    """Return the rows that these cells lie in, translated, such as `rows 1 and 2`."""
    rows = sorted({row for row, _ in cells})
    return tr_count("row {rows}", "rows {rows}", len(rows), rows=listed(rows))


def ordinal(rank: int) -> str:
    """Return a rank as `1st`, `2nd` and so on, translated."""
    if rank == 1:
        return tr("1st")
    last = 0 if rank % 100 in (11, 12, 13) else rank % 10
    forms = {
        1: tr("{rank}st", rank=rank),
        2: tr("{rank}nd", rank=rank),
        3: tr("{rank}rd", rank=rank),
    }
    return forms.get(last) or tr("{rank}th", rank=rank)


def decimal(number: float) -> str:
    """Return a number to one decimal place, with the current language's decimal mark."""
    whole, tenths = f"{number:.1f}".split(".")
    return tr("{whole}.{tenths}", whole=whole, tenths=tenths)


def listed(items: Iterable[object]) -> str:
    """Join one or more items as in `a, b and c`, in the current language."""
    *others, last = map(str, items)
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def titled(words: str) -> str:
    """Return the text with its first letter as a capital, and the rest unchanged."""
    return words[:1].upper() + words[1:]


def labelled(label: str, value: object) -> str:
    """Return `label: value` in the current language. French puts a space before the colon."""
    return tr("{label}: {value}", label=label, value=value)


def colour_of(player: Player) -> str:
    """Return the player's chosen colour, or else the colour that the name is, or else ""."""
    return player.preferences.colour or colour_named(player.name)


def colour_title(colour: str) -> str:
    """Return the translated, capitalised name of a colour such as "blue"."""
    titles = {title.lower(): title for title in (*COLOUR_SEATS, *_OTHER_COLOURS)}
    return tr(titles[colour])


def colour_named(name: str) -> str:
    """Return the colour, such as "blue", that a name means in any language, or else ""."""
    return _colour_words().get(fold_case(name), "")


@cache
def _colour_words() -> dict[str, str]:
    """Return a mapping from every language's colour words, in lower case, to the English ones."""
    words: dict[str, str] = {}
    for language in languages():
        with speaking(language):
            for colour in *COLOUR_SEATS, *_OTHER_COLOURS:
                words[fold_case(tr(colour))] = colour.lower()
    return words


def with_head_start(player: Player) -> str:
    """Return a player's name with any head start, as in `Blue (+5)`, so that all can see it."""
    return f"{player.name} (+{player.head_start})" if player.head_start else player.name
