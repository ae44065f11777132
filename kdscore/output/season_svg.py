"""The season as a picture: its title and dates, the wins over time, and a card for each player."""

from collections.abc import Iterator
from html import escape
from math import ceil

from kdscore.formats.logs.play import TITLES
from kdscore.language import tr
from kdscore.messages.season import season_dates, season_outcome, season_points, season_record
from kdscore.messages.terms import colour_named, counted, labelled, listed, ordinal
from kdscore.model.season import PlayedGame, Season
from kdscore.model.text import fold_case
from kdscore.output.colours import PLAYERS
from kdscore.output.svg import CARD, GREY, MARGIN, PADDING, Column, document

_MOST_CARDS = 30
# The position and the size of the plot within its card.
_LEFT = 44
_TOP = 48
_WIDTH = CARD - 68
_HEIGHT = 200


def season_sheet(season: Season) -> str:
    """Return the SVG picture of a season: who leads, the wins over time, and the players' cards."""
    colours = _colours(season)
    games = listed([TITLES[kind] for kind in season.kinds or ["kingdomino"]])
    title = tr("Our season of {games}", games=games)
    sheet = Column(MARGIN, MARGIN, CARD)
    sheet.write(title, 26, bold=True)
    sheet.write(season_dates(season), 16, GREY)
    sheet.y += 8
    sheet.write(season_outcome(season), 20, bold=True)
    if season.rows:
        sheet.add_card(_plot(season, colours), is_first=False)
    for row in season.rows[:_MOST_CARDS]:
        card = Column(PADDING + 36, PADDING - 4, CARD - 2 * PADDING - 36)
        colour = colours.get(fold_case(row.name), "#d9d2c3")
        card.shapes.append(f'<circle cx="{PADDING + 14}" cy="23" r="12" fill="{colour}"/>')
        card.write(f"{ordinal(row.rank)} · {row.name}", 22, bold=True)
        card.write(season_record(row), 17)
        card.write(season_points(row), 16, GREY)
        if season.order == "total":
            card.write(labelled(tr("Total"), row.total), 16, GREY)
        sheet.add_card(card, is_first=row.rank == 1)
    sheet.y += 14
    if more := len(season.rows[_MOST_CARDS:]):
        sheet.write(tr("{count} more", count=more), 15, GREY)
    return document(sheet, f"{title}: {season_outcome(season)}")


def _colours(season: Season) -> dict[str, str]:
    """Return a different colour for each of the first eight players, by name in lower case.

    A player gets the colour that the name means, or else the colour chosen most recently, or else
    any that is free.
    """
    rows = season.rows[: len(PLAYERS)]
    free = dict(PLAYERS)
    wishes = [(row, colour_named(row.name)) for row in rows]
    wishes += [(row, each.colour) for row in rows for each in reversed(row.appearances)]
    wishes += [(row, colour) for row in rows for colour in PLAYERS]
    colours: dict[str, str] = {}
    for row, colour in wishes:
        if colour in free and fold_case(row.name) not in colours:
            colours[fold_case(row.name)] = free.pop(colour)
    return colours


def _plot(season: Season, colours: dict[str, str]) -> Column:
    """Return the card that plots the wins over time of each player who has a colour."""
    card = Column(PADDING, PADDING - 4, CARD - 2 * PADDING)
    card.write(tr("Wins so far"), 17, bold=True)
    games = season.counted
    most_wins = max(row.wins for row in season.rows)
    step = ceil(most_wins / 4)
    top = step * ceil(most_wins / step)
    places, ends = _x_positions(games)
    for wins in range(0, top + 1, step):
        y = _height_of(wins, top)
        card.shapes.append(f'<path d="M{_LEFT} {y:.1f}h{_WIDTH}" stroke="#e6e0d2"/>')
        card.shapes.append(_label(str(wins), _LEFT - 8, y + 5, "end"))
    bottom = _TOP + _HEIGHT + 24
    card.shapes.append(_label(ends[0], _LEFT, bottom, "start"))
    card.shapes.append(_label(ends[1], _LEFT + _WIDTH, bottom, "end"))
    keys = [fold_case(row.name) for row in season.rows if fold_case(row.name) in colours]
    for number, key in reversed(list(enumerate(keys))):
        apart = 2.5 * (number - (len(keys) - 1) / 2)  # so that equal lines do not hide each other
        path = "".join(_wins_path(key, games, places, top))
        card.shapes.append(
            f'<path d="{path}" transform="translate({-apart:g} {apart:g})" fill="none" '
            f'stroke="{colours[key]}" stroke-width="3.5" stroke-linejoin="round"/>'
        )
    card.y = bottom
    return card


def _x_positions(games: list[PlayedGame]) -> tuple[list[float], tuple[str, str]]:
    """Return each game's x position in the plot, and the labels for the two ends of that axis.

    The games are placed by day if all have one and the days differ, and otherwise evenly.
    """
    days = [game.day for game in games if game.day]
    if len(days) < len(games) or days[0] == days[-1]:
        shares = [(number + 1) / len(games) for number in range(len(games))]
        labels = "", counted(len(games), "game")
    else:
        shares = [(day - days[0]) / (days[-1] - days[0]) for day in days]
        labels = str(days[0]), str(days[-1])
    return [_LEFT + 10 + share * (_WIDTH - 30) for share in shares], labels


def _wins_path(key: str, games: list[PlayedGame], places: list[float], top: int) -> Iterator[str]:
    """Yield the SVG path commands for one player's line, which steps up at each win.

    `key` is the player's name in lower case, `places` are the games' x positions, and `top` is the
    number of wins at the top of the plot.
    """
    wins = 0
    yield f"M{_LEFT} {_height_of(0, top):.1f}"
    for game, x in zip(games, places, strict=True):
        if key in (fold_case(each.name) for each in game.winners):
            wins += 1
            yield f"H{x:.1f}V{_height_of(wins, top):.1f}"
    yield f"H{_LEFT + _WIDTH}"


def _height_of(wins: int, top: int) -> float:
    """Return the y position in the plot of a number of wins, with `top` wins at the top."""
    return _TOP + _HEIGHT * (1 - wins / top)


def _label(words: str, x: float, y: float, anchor: str) -> str:
    """Return an SVG text element for a label on one of the plot's axes."""
    at = f'x="{x:g}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {at} font-size="14" fill="{GREY}">{escape(words)}</text>'
