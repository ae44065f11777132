"""The terminal report of `dynasty`."""

from rich.text import Text

from kdscore.model.answers import Dynasty, House
from kdscore.model.words import counted, listed
from kdscore.writers.page import GAP, Page, text
from kdscore.writers.sentences import ordinal


def write_dynasty(page: Page, dynasty: Dynasty) -> None:
    houses = sorted(dynasty.houses, key=lambda house: house.rank)
    for game in "Game ", "G":
        games = [f"{game}{number}" for number in range(1, len(dynasty.games) + 1)]
        table = _table([["", *games, "Total", "Wins"], *map(_row, houses)])
        if table[0].cell_len <= page.width:
            page.draw(table)
            break
    else:
        for house in houses:
            scores = " + ".join(str(score or 0) for score in house.scores)
            sums = f": {scores} = {house.total}, {counted(house.wins, 'win')}"
            page.say(text(f"{ordinal(house.rank)} {house.name}", "bold") + text(sums))
    page.gap()
    for warning in dynasty.warnings:
        page.say(text("warning", "bold yellow") + text(f": {warning}"))
    points = counted(houses[0].total, "point")
    if len(dynasty.winners) == 1:
        page.say(f"{dynasty.winners[0]} wins the dynasty with {points}.", "bold")
    else:
        page.say(f"{listed(dynasty.winners)} share the dynasty with {points} each.", "bold")


def _row(house: House) -> list[str]:
    scores = ["-" if score is None else str(score) for score in house.scores]
    return [f"{ordinal(house.rank)} {house.name}", *scores, str(house.total), str(house.wins)]


def _table(rows: list[list[str]]) -> list[Text]:
    widths = [max(text(cell).cell_len for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for name, *figures in rows:
        line = text(name, "bold")
        line.pad_right(widths[0] - line.cell_len)
        for figure, width in zip(figures, widths[1:], strict=True):
            line.append(figure.rjust(width + GAP), "" if name else "dim")
        lines.append(line)
    return lines
