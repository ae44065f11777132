"""Writes games into the games folder, and reads what the page has saved there."""

from datetime import date

import kdscore
from kdscore.games.folder import games_folder, listed_games
from tests.helpers import contents_of_file


def earlier_game(text="players: {Blue: 9, Pink: 50}", name="a.yaml", day="2026-03-06"):
    """Write a game of this day into the games folder, and return its file."""
    (file := games_folder() / name).write_text(f"date: {day}\n{text}\n")
    return file


def todays(number=""):
    """Return the path of today's first game, or of a later one with a suffix such as "-2"."""
    return games_folder() / f"{date.today()}{number}.yaml"


def files():
    """The text of each game in the games folder, by its name."""
    games = (file for file in games_folder().iterdir() if file.name != ".household.json")
    return {file.name: file.read_text("utf-8") for file in games}


def games():
    """Each game's date, and the number of squares of each of its players."""
    loaded = (kdscore.load(each.file) for each in listed_games())
    return [(game.date, [len(each.kingdom.squares) for each in game.players]) for game in loaded]


def saved_grids(file):
    """Return each player's kingdom in this file, by name, with a slash between the rows."""
    return {each.name: "/".join(each.kingdom.lines()) for each in kdscore.load(file).players}


def seats(file=None):
    """Return each player's colour and head start, by name, in this file or today's first game."""
    game = contents_of_file(file or todays())
    return {each.name: (each.preferences.colour, each.head_start) for each in game.players}
