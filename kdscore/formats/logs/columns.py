"""What each column of a sheet holds, by its heading and its values."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from kdscore.model.text import fold_case, without_accents

AS_TEXT = "'"  # before a heading: a player for certain, whatever the name looks like
NOBODY = "", "-", "\N{EN DASH}", "\N{EM DASH}"

_OWN_HEADINGS = {
    "date": "date|datum|fecha|date played|play date|spieldatum|date de jeu|date de la partie",
    "game": "game|games|jeu|partie|spiel|juego|partida",
    "winner": "winners?|won by|gagnante?s?|vainqueurs?|gewinner|sieger|ganadora?|ganadores",
    "notes": "notes?|comments?|remarks?|commentaires?|remarques?|notiz|notizen|bemerkung|"
    "bemerkungen|anmerkungen|kommentar|notas?|comentarios?|observaciones",
}
_DAY = "day|when|played|jour|tag|dia"  # the date, if no column is called so
_HEAD_START = "bonus|handicap|head ?start|avance|vorsprung|ventaja"
_SUMMARY = """total totals sum average avg mean subtotal wins somme totaux moyenne summe gesamt
    schnitt durchschnitt suma totales promedio"""
_FIGURE = """minutes mins duration length time playtime hours margin difference diff lead gap round
    year month week players rank rating id nr number duree temps ecart manche annee joueurs dauer
    spieldauer zeit spielzeit minuten differenz abstand runde jahr duracion tiempo minutos margen
    diferencia ronda jugadores"""
_VAGUE = """score scores points pts best high highest top low lowest winning winner winners game
    play no of min h s place bonus handicap head start punkte puntos puntuacion meilleur spieler"""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", without_accents(text))


def own_column(heading: str) -> str | None:
    """Which of Date, Game, Winner and Notes a heading is, in any of our languages."""
    if heading.startswith(AS_TEXT) or re.search("[0-9]", heading):
        return None
    words = " ".join(_words(heading))
    return next((key for key, names in _OWN_HEADINGS.items() if re.fullmatch(names, words)), None)


def date_column(headings: Sequence[str]) -> int | None:
    dates = [n for n, each in enumerate(headings) if own_column(each) == "date"]
    days = [n for n, each in enumerate(headings) if re.fullmatch(_DAY, without_accents(each))]
    return next(iter(dates + days), None)


def is_a_summary(text: str) -> bool:
    return not set(_words(text)).isdisjoint(_SUMMARY.split())


def is_points(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-9](?:[0-9+= xX×*]|-(?![0-9]+-))*([.,]0+)?", cell))


@dataclass
class Columns:
    """By index."""

    own: dict[str, int] = field(default_factory=dict)
    players: dict[int, str] = field(default_factory=dict)
    head_starts: dict[int, int] = field(default_factory=dict)  # by the player's column
    ignored: list[int] = field(default_factory=list)


def columns_of(
    headings: Sequence[str], rows: Sequence[Sequence[str]], players: Collection[str] = ()
) -> Columns:
    """With `players`, just those are. Every row is as long as the headings."""
    columns = Columns()
    wanted = set(map(fold_case, players))
    date = date_column(headings)
    if date is not None:
        columns.own["date"] = date
    for index, heading in enumerate(headings):
        name = heading.removeprefix(AS_TEXT)
        key = own_column(heading)
        filled = [row[index] for row in rows if row[index] not in NOBODY]
        if index == date:
            continue
        if fold_case(name) in wanted or (heading != name and not wanted):
            columns.players[index] = name
        elif key and key not in columns.own:
            columns.own[key] = index
        elif not wanted and not key and _holds_a_players_points(heading, filled):
            columns.players[index] = name
        elif filled:
            columns.ignored.append(index)
    _find_the_head_starts(columns, headings, wanted)
    for index in list(columns.players):
        is_certain = wanted or headings[index].startswith(AS_TEXT)
        if not is_certain and _follows_from_the_others(index, columns, rows):
            del columns.players[index]
            columns.ignored.append(index)
    return columns


def _holds_a_players_points(heading: str, filled: Sequence[str]) -> bool:
    words = set(_words(heading))
    is_a_figure = is_a_summary(heading) or not words.isdisjoint(_FIGURE.split())
    is_vague = words <= set(_VAGUE.split()) and (words or heading in ("", "#"))
    is_one_of_several = re.fullmatch("(?i)spieler [0-9]", heading)
    is_a_name = is_one_of_several or not (is_a_figure or is_vague)
    return bool(is_a_name and filled and 2 * sum(map(is_points, filled)) >= len(filled))


def _find_the_head_starts(columns: Columns, headings: Sequence[str], wanted: set[str]) -> None:
    """`Pink bonus` or `Handicap Pink`, beside a column `Pink`."""
    owners = {without_accents(name): index for index, name in columns.players.items()}
    patterns = (
        rf"(.+?)[\W_]+(?:{_HEAD_START})\W*",
        rf"(.+?)\Ws (?:{_HEAD_START})",
        rf"(?:{_HEAD_START})[\W_]+(?:de )?(.+?)\W*",
    )
    for index, heading in enumerate(headings):
        if heading.startswith(AS_TEXT) or fold_case(heading) in wanted:
            continue
        matches = (re.fullmatch(each, without_accents(heading)) for each in patterns)
        names = [found[1] for found in matches if found and found[1] in owners]
        if names:
            columns.head_starts[owners[names[0]]] = index
            columns.players.pop(index, None)
            columns.ignored = [each for each in columns.ignored if each != index]


def _follows_from_the_others(index: int, columns: Columns, rows: Sequence[Sequence[str]]) -> bool:
    """Whether a column counts the rows, or is always the others' sum, best or margin."""
    values = []
    sums = []
    bests = []
    margins = []
    for row in rows:
        others = [row[n] for n in columns.players if n != index and row[n] not in NOBODY]
        if len(others) > 1 and all(re.fullmatch("[0-9]{1,9}", c) for c in [row[index], *others]):
            points = sorted(map(int, others))
            values.append(int(row[index]))
            sums.append(sum(points))
            bests.append(points[-1])
            margins.append(points[-1] - points[-2])
    if len(values) < 3 or 2 * len(values) < len(rows):
        return False
    row_numbers = list(range(1, len(values) + 1))
    return values in (row_numbers, sums, bests, margins)
