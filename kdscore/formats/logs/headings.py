"""What a sheet's heading says about its column. Each rule has samples, which the tests run."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from kdscore.model.text import without_accents

AS_TEXT = "'"  # before a heading: a player for certain, whatever the name looks like

_OWN_HEADINGS = {
    "date": "date|datum|fecha|date played|play date|spieldatum|date de jeu|date de la partie",
    "game": "game|games|jeu|partie|spiel|juego|partida",
    "winner": "winners?|won by|gagnante?s?|vainqueurs?|gewinner|sieger|ganadora?|ganadores",
    "notes": "notes?|comments?|remarks?|commentaires?|remarques?|notiz|notizen|bemerkung|"
    "bemerkungen|anmerkungen|kommentar|notas?|comentarios?|observaciones",
}
_DAY = "day|when|played|jour|tag|dia"  # the date, if no column is called so
_TIMESTAMP = "time ?stamp|horodateur|horodatage|zeitstempel|marca temporal|marca de tiempo"
_HEAD_START = "bonus|handicap|head ?start|avance|vorsprung|ventaja"
_POINTS = "scores?|points|pts|punkte|punktzahl|puntos|puntuaci[oó]n|puntaje"
_TOTAL = "totals?|final|sum|summe|gesamt|gesamtpunkte|gesamtpunktzahl|endstand|result|ergebnis"
_PLAYER = "players?|joueurs?|joueuse|spieler(?: ?in)?|jugadora?|jugadores|person"
_NAME = "names?|nom|prenom|nombre|spielername|playername|who"
_GAME = "game|play|match|round|session|partie|manche|spiel|runde|partida|juego|ronda"
_NUMBER = "id|n|no|nr|num|number|numero|nummer"
_SUMMARY = """total totals sum average avg mean subtotal wins somme totaux moyenne summe gesamt
    schnitt durchschnitt suma totales promedio"""
_FIGURE = """minutes mins duration length time playtime hours margin difference diff lead gap round
    year month week players rank rating id nr number duree temps ecart manche annee joueurs dauer
    spieldauer zeit spielzeit minuten differenz abstand runde jahr duracion tiempo minutos margen
    diferencia ronda jugadores running cumulative cumul kumuliert acumulado"""
_VAGUE = """score scores points pts best high highest top low lowest winning winner winners game
    play no of min h s place bonus handicap head start punkte puntos puntuacion meilleur spieler
    final result results resultat ergebnis endstand resultado"""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", without_accents(text))


def _is_just(pattern: str, heading: str) -> bool:
    if heading.startswith(AS_TEXT) or re.search("[0-9]", heading):
        return False
    return bool(re.fullmatch(pattern, " ".join(_words(heading))))


def own_column(heading: str) -> str | None:
    """Which of Date, Game, Winner and Notes a heading is, in any of our languages.

    >>> own_column("Gagnant"), own_column("Game 1")
    ('winner', None)
    """
    return next((key for key, names in _OWN_HEADINGS.items() if _is_just(names, heading)), None)


def date_column(headings: Mapping[int, str]) -> int | None:
    """Find the column of dates. A form's timestamp serves if no other column does.

    >>> date_column({0: "Day", 1: "Datum"}), date_column({0: "Round", 1: "Blue"})
    (1, None)
    >>> date_column({0: "Zeitstempel", 1: "Blue"}), date_column({0: "Timestamp", 1: "Date"})
    (0, 1)
    """
    dates = [n for n, each in headings.items() if _is_just(_OWN_HEADINGS["date"], each)]
    days = [n for n, each in headings.items() if re.fullmatch(_DAY, without_accents(each))]
    stamps = [n for n, each in headings.items() if _is_just(_TIMESTAMP, each)]
    return next(iter(dates + days + stamps), None)


def is_a_summary(text: str) -> bool:
    """
    >>> is_a_summary("Total 2026"), is_a_summary("6 March")
    (True, False)
    """
    return not set(_words(text)).isdisjoint(_SUMMARY.split())


def may_be_a_name(heading: str) -> bool:
    """
    >>> may_be_a_name("Max"), may_be_a_name("Dauer (min)"), may_be_a_name("High score")
    (True, False, False)
    """
    words = set(_words(heading))
    is_a_figure = is_a_summary(heading) or not words.isdisjoint(_FIGURE.split())
    is_vague = words <= set(_VAGUE.split()) and (words or heading in ("", "#"))
    is_one_of_several = re.fullmatch("(?i)spieler [0-9]", heading)
    return bool(is_one_of_several or not (is_a_figure or is_vague))


def is_of_names(heading: str) -> bool:
    """
    >>> is_of_names("Nom du joueur"), is_of_names("Player 1"), is_of_names("First player")
    (True, False, False)
    """
    both = f"(?:{_PLAYER}) (?:s )?(?:{_NAME})|(?:{_NAME}) (?:du |del |des )?(?:{_PLAYER})"
    return _is_just(f"{_PLAYER}|{_NAME}|{both}", heading)


def is_a_seat(heading: str, labels: Collection[str]) -> bool:
    """Say whether a column of text may tell who sat where. `labels` head the columns of points.

    >>> is_a_seat("Spieler 1", []), is_a_seat("Team A", ["A"]), is_a_seat("Home", ["Home"])
    (True, True, True)
    >>> is_a_seat("Blue Notes", ["Blue"])
    False
    """
    plain = without_accents(heading)
    if any(re.fullmatch(f"{_PLAYER}|{_NAME}", word) for word in _words(heading)):
        return True
    parts = re.findall(r"[^\W_]+", plain)
    keys = map(without_accents, labels)
    return any(key == plain or (len(key) <= 2 and key in parts) for key in keys)


def is_of_scores(heading: str) -> bool:
    """
    >>> is_of_scores("Total score"), is_of_scores("Running total")
    (True, False)
    """
    word = f"(?:{_POINTS}|{_TOTAL}|totales)"
    return _is_just(f"{word}(?: (?:de |des )?{word})?", heading)


def numbers_the_games(heading: str) -> bool:
    """
    >>> numbers_the_games("Game no."), numbers_the_games("Minutes")
    (True, False)
    """
    game = f"(?:{_GAME})"
    number = f"(?:{_NUMBER})"
    return _is_just(f"{game}(?: ?{number})?|{number} (?:de )?{game}", heading)


def is_only_a_number(heading: str) -> bool:
    """It may number the rows, which are games only where each has a row of its own.

    >>> is_only_a_number("Nr."), is_only_a_number("#"), is_only_a_number("Blue")
    (True, True, False)
    """
    return _is_just(f"{_NUMBER}|", heading)


class NameAndPoints(NamedTuple):
    name: str
    shape: str  # the heading without the name


def name_and_points(heading: str) -> NameAndPoints | None:
    """
    >>> name_and_points("Blue's Score"), name_and_points("Points (Blue)").name
    (NameAndPoints(name='Blue', shape='_ score'), 'Blue')
    >>> name_and_points("High score"), name_and_points("Score 1")
    (None, None)
    """
    if heading.startswith(AS_TEXT):
        return None
    between = r"[\s_:(.\-–]+"  # noqa: RUF001
    patterns = {
        "_ {}": rf"(?P<name>.+?)(?:['’]s)?{between}(?P<word>{_POINTS})\W*",  # noqa: RUF001
        "{} _": rf"(?P<word>{_POINTS}){between}(?:(?:de|von|of|for) )?(?P<name>.+?)\)?",
    }
    for shape, pattern in patterns.items():
        found = re.fullmatch(pattern, heading[:200], re.IGNORECASE)
        if found and _words(found["name"]) and may_be_a_name(found["name"]):
            return NameAndPoints(found["name"], shape.format(without_accents(found["word"])))
    return None


def owners_of_a_head_start(heading: str) -> list[str]:
    """Whose it may be, without accents or capitals.

    >>> owners_of_a_head_start("Handicap Pink"), owners_of_a_head_start("Bonus")
    (['pink'], [])
    """
    patterns = (
        rf"(.+?)[\W_]+(?:{_HEAD_START})\W*",
        rf"(.+?)\Ws (?:{_HEAD_START})",
        rf"(?:{_HEAD_START})[\W_]+(?:de )?(.+?)\W*",
    )
    matches = (re.fullmatch(each, without_accents(heading[:200])) for each in patterns)
    return [found[1] for found in matches if found and not heading.startswith(AS_TEXT)]
