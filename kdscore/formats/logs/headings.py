"""Works out what a sheet's heading says about its column. The examples are tested."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from kdscore.model.text import without_accents

AS_TEXT = "'"  # a heading that starts with this is a player's name, whatever it looks like

_OWN_HEADINGS = {
    "date": "date|datum|fecha|date played|play date|spieldatum|date de jeu|date de la partie",
    "game": "game|games|jeu|partie|spiel|juego|partida",
    "winner": "winners?|won by|gagnante?s?|vainqueurs?|gewinner|sieger|ganadora?|ganadores",
    "notes": "notes?|comments?|remarks?|commentaires?|remarques?|notiz|notizen|bemerkung|"
    "bemerkungen|anmerkungen|kommentar|notas?|comentarios?|observaciones",
}
_DAY = "day|when|played|jour|tag|dia"  # these head the dates if no column is called Date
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
    """Return the runs of letters in a text, in small letters and without accents."""
    return re.findall(r"[^\W\d_]+", without_accents(text))


def _heading_matches(pattern: str, heading: str) -> bool:
    """Return whether a whole heading matches a pattern, ignoring case, accents and punctuation.

    A heading never matches if it has a digit, or starts with the apostrophe that marks a player.
    """
    if heading.startswith(AS_TEXT) or re.search("[0-9]", heading):
        return False
    return bool(re.fullmatch(pattern, " ".join(_words(heading))))


def standard_column(heading: str) -> str | None:
    """Return "date", "game", "winner" or "notes" if a heading means that, and else None.

    The heading may be in English, French, German or Spanish.

    >>> standard_column("Gagnant"), standard_column("Game 1")
    ('winner', None)
    """
    return next(
        (key for key, names in _OWN_HEADINGS.items() if _heading_matches(names, heading)), None
    )


def date_column(headings: Mapping[int, str]) -> int | None:
    """Return the index of the column of dates, or None if no heading suggests one.

    A heading such as Date is preferred, then one such as Day, and then a form's Timestamp.

    >>> date_column({0: "Day", 1: "Datum"}), date_column({0: "Round", 1: "Blue"})
    (1, None)
    >>> date_column({0: "Zeitstempel", 1: "Blue"}), date_column({0: "Timestamp", 1: "Date"})
    (0, 1)
    """
    dates = [n for n, each in headings.items() if _heading_matches(_OWN_HEADINGS["date"], each)]
    days = [n for n, each in headings.items() if re.fullmatch(_DAY, without_accents(each))]
    stamps = [n for n, each in headings.items() if _heading_matches(_TIMESTAMP, each)]
    return next(iter(dates + days + stamps), None)


def is_a_summary(text: str) -> bool:
    """Return whether a text has a word such as Total, Average or Wins.

    >>> is_a_summary("Total 2026"), is_a_summary("6 March")
    (True, False)
    """
    return not set(_words(text)).isdisjoint(_SUMMARY.split())


def may_be_a_name(heading: str) -> bool:
    """Return whether a heading could be a player's name, not a label such as Minutes or Score.

    >>> may_be_a_name("Max"), may_be_a_name("Dauer (min)"), may_be_a_name("High score")
    (True, False, False)
    """
    words = set(_words(heading))
    is_a_figure = is_a_summary(heading) or not words.isdisjoint(_FIGURE.split())
    is_vague = words <= set(_VAGUE.split()) and (words or heading in ("", "#"))
    is_one_of_several = re.fullmatch("(?i)spieler [0-9]", heading)
    return bool(is_one_of_several or not (is_a_figure or is_vague))


def heads_names(heading: str) -> bool:
    """Return whether a heading, such as Player or Name, is that of a column of players' names.

    >>> heads_names("Nom du joueur"), heads_names("Player 1"), heads_names("First player")
    (True, False, False)
    """
    both = f"(?:{_PLAYER}) (?:s )?(?:{_NAME})|(?:{_NAME}) (?:du |del |des )?(?:{_PLAYER})"
    return _heading_matches(f"{_PLAYER}|{_NAME}|{both}", heading)


def is_a_seat(heading: str, labels: Collection[str]) -> bool:
    """Return whether a heading suggests that its column names the person who had a certain seat.

    `labels` holds the names that head the columns of points. The heading must have a word such as
    Player, be one of the labels, or contain a label of one or two characters as a word.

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


def heads_scores(heading: str) -> bool:
    """Return whether a heading is only words such as Score, Points or Total, with no name.

    >>> heads_scores("Total score"), heads_scores("Running total")
    (True, False)
    """
    word = f"(?:{_POINTS}|{_TOTAL}|totales)"
    return _heading_matches(f"{word}(?: (?:de |des )?{word})?", heading)


def numbers_the_games(heading: str) -> bool:
    """Return whether a heading, such as Game, Round or `Game no.`, is for the games' numbers.

    >>> numbers_the_games("Game no."), numbers_the_games("Minutes")
    (True, False)
    """
    game = f"(?:{_GAME})"
    number = f"(?:{_NUMBER})"
    return _heading_matches(f"{game}(?: ?{number})?|{number} (?:de )?{game}", heading)


def is_only_a_number(heading: str) -> bool:
    """Return whether a heading is only a word such as `No.` or `ID`, a sign such as `#`, or empty.

    Such a column may number the rows. It numbers the games only if each game has one row.

    >>> is_only_a_number("Nr."), is_only_a_number("#"), is_only_a_number("Blue")
    (True, True, False)
    """
    return _heading_matches(f"{_NUMBER}|", heading)


class NameAndPoints(NamedTuple):
    """A heading such as `Blue Score`, split into the player's name and the heading's form."""

    name: str
    shape: str  # the heading with _ in place of the name, such as "_ score"


def name_and_points(heading: str) -> NameAndPoints | None:
    """Split a heading that joins a name to a word for points, or return None for any other.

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
    """Return the possible names of the player in a heading such as `Pink bonus`.

    The names are in small letters, without accents. The list is empty if the heading is not that of
    somebody's head start.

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
