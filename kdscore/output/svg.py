"""The score sheet and the standings, as SVG with no fonts, scripts or pictures from elsewhere."""

import re
from html import escape

from rich.cells import chop_cells

from kdscore.language import tr, tr_later
from kdscore.messages import plain_problems, results
from kdscore.messages.terms import nouns, ordinal, points, titled
from kdscore.model.text import printable
from kdscore.output.colours import GOLD, INK
from kdscore.output.page import filled, text
from kdscore.output.svg_board import RED, SQUARE, SYMBOLS, board, frame_of
from kdscore.referee.result import GameResult, Standing

MARGIN = 12
PADDING = 10
BOARD = 180
CARD = 460
FONTS = "Verdana, DejaVu Sans, Arial, Liberation Sans, Noto Sans, sans-serif"
SIGNATURE = tr_later("Refereed by kdscore.")  # marks a picture as made by kdscore
GREY = "#6b655c"
_LETTER_WIDTH = 0.6  # a letter's width over the font size, in the widest usual sans-serif font
_UNBROKEN = re.compile(r"× .* = [0-9]+$|[^ ]+")  # a long sum breaks before its ×


class Column:
    """A column of SVG shapes and wrapped text, which is filled from the top down."""

    def __init__(self, x: float, y: float, width: float) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.shapes: list[str] = []

    def write(self, words: str, size: int = 15, colour: str = INK, *, bold: bool = False) -> None:
        """Add text at the bottom of the column, wrapped to the column's width."""
        letters = int(self.width / (size * _LETTER_WIDTH * (1.12 if bold else 1)))
        weight = ' font-weight="bold"' if bold else ""
        parts = []
        for word in _UNBROKEN.findall(printable(words)):
            parts += chop_cells(word, letters)
        for line in filled(map(text, parts), letters):
            self.y += size * 1.4
            at = f'x="{self.x:g}" y="{self.y - size * 0.35:.1f}"'
            self.shapes.append(
                f'<text {at} font-size="{size}" fill="{colour}"{weight}>{escape(line.plain)}</text>'
            )

    def add_card(self, card: "Column", *, is_first: bool) -> None:
        """Add another column at the bottom as a white card, with a gold edge if `is_first`."""
        height = card.y + PADDING
        edge = f'"{GOLD}" stroke-width="5"' if is_first else '"#d9d2c3"'
        self.shapes += [
            f'<g transform="translate({self.x:g} {self.y + 14:.1f})">',
            f'<rect width="{CARD}" height="{height:.1f}" rx="14" fill="#fff" stroke={edge}/>',
            *card.shapes,
            "</g>",
        ]
        self.y += height + 14


def score_sheet(result: GameResult) -> str:
    """Return a game's score sheet as SVG, in one column that a phone can show."""
    game = result.game
    title = " ".join(game.title.split()) or tr(game.rules.game.title)
    sheet = Column(MARGIN, MARGIN, CARD)
    sheet.write(title, 28, bold=True)
    sheet.write(" · ".join(filter(None, [game.date, results.rules_in_play(game.rules)])), 16, GREY)
    sheet.y += 8
    sheet.write(results.outcome(result), 20, bold=True)
    for sentence in results.other_ties(result):
        sheet.write(sentence, 16)
    sheet.write(results.legality(result), 16, RED if result.provisional else GREY)
    for standing in result.ranked:
        sheet.add_card(_card(standing, result), is_first=standing in result.crowned)
    sheet.y += 14
    for problem in result.problems_to_tell:
        settled = list(plain_problems.what_to_do(problem, result, 0)) if problem.settled else []
        words = " ".join([plain_problems.what_is_wrong(problem, game.rules), *settled])
        sheet.write(words, 15, GREY if settled else RED)
    for note in results.notes(result):
        sheet.write(note, 15, GREY)
    sheet.write(
        titled(tr("{territories} without {crowns} score 0.", **nouns(game.rules))), 15, GREY
    )
    return document(sheet, f"{title}: {results.outcome(result)}")


def document(sheet: Column, title: str) -> str:
    """Add kdscore's signature to the sheet, and return the sheet as a whole SVG document."""
    sheet.write(tr(SIGNATURE), 15, GREY)
    size = f"{CARD + 2 * MARGIN} {sheet.y + MARGIN:.0f}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'version="1.1" viewBox="0 0 {size}" font-family="{FONTS}">',
            f"<title>{escape(printable(title))}</title>",
            SYMBOLS,
            '<rect width="100%" height="100%" fill="#faf7f0"/>',
            *sheet.shapes,
            f"<metadata>{SIGNATURE}</metadata></svg>\n",
        ]
    )


def _card(standing: Standing, result: GameResult) -> Column:
    """Return one player's card of the score sheet: the rank, name, board, sums and total."""
    rules = result.game.rules
    score = standing.score
    card = Column(PADDING, PADDING - 4, CARD - 2 * PADDING)
    card.write(f"{ordinal(standing.rank)} · {standing.name}", 22, bold=True)
    if score.by_hand:
        card.write(results.addition(score) + points(score.total), 26, bold=True)
        card.write(tr("Counted by hand"), 15, GREY)
        for line in results.item_sums(score):
            card.write(line, 16)
        return card
    top = card.y + 8
    frame = frame_of(standing.kingdom, rules.size)
    scale = BOARD / (frame.width * SQUARE)
    card.shapes.append(f'<g transform="translate({PADDING} {top:.1f}) scale({scale:.4f})">')
    marked = standing.verdict.faulty_cells.union(standing.removed)
    compared = result.tie_breaking_cells(standing)
    card.shapes += board(standing.kingdom, frame, rules, marked, compared)
    card.shapes.append("</g>")

    left = BOARD + 2 * PADDING
    sums = Column(left + 16, top - 4, CARD - left - 18)
    for territory in score.territories:
        if territory.crowns:
            swatch = f'x="{left}" y="{sums.y + 4:.1f}" width="12" height="12" rx="3"'
            sums.shapes.append(f'<rect {swatch} fill="{territory.terrain.colour}"/>')
            sums.write(results.territory_sum(territory, rules), 16)
    for line in results.item_sums(score):
        sums.write(line, 16)
    sums.y += 8
    sums.shapes.append(f'<path d="M{left} {sums.y:.1f}H{CARD - PADDING}" stroke="#d9d2c3"/>')
    sums.y += 6
    sums.write(results.addition(score), 15, GREY)
    sums.write(points(score.total), 26, bold=True)
    if standing.is_shown_illegal:
        sums.write(tr("Not legal"), 15, RED, bold=True)
    card.shapes += sums.shapes
    card.y = max(top + BOARD, sums.y) + 4
    card.write(", ".join(results.totals(standing.kingdom, rules)), 15, GREY)
    return card
