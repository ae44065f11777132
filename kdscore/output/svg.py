"""The score sheet: one self-contained SVG, with no fonts, scripts or pictures from elsewhere."""

from html import escape

from rich.cells import chop_cells

from kdscore.messages import plain_problems, results
from kdscore.model.text import plural, pluralise, printable
from kdscore.output.colours import GOLD, INK
from kdscore.output.page import filled, text
from kdscore.output.svg_board import RED, SQUARE, SYMBOLS, board, frame_of
from kdscore.referee.result import Result, Standing

MARGIN, PADDING, BOARD, CARD = 28, 18, 260, 580
SIGNATURE = "Refereed by kdscore."  # how a sheet of ours is told from other pictures
GREY = "#6b655c"
_LETTER_WIDTH = 0.6  # of the font size, in the widest of the usual sans-serif fonts


class Column:
    """Shapes and wrapped text, from the top down."""

    def __init__(self, x: float, y: float, width: float) -> None:
        self.x, self.y, self.width = x, y, width
        self.shapes: list[str] = []

    def write(self, words: str, size: int = 15, colour: str = INK, *, bold: bool = False) -> None:
        letters = int(self.width / (size * _LETTER_WIDTH * (1.12 if bold else 1)))
        weight = ' font-weight="bold"' if bold else ""
        parts = (part for word in printable(words).split() for part in chop_cells(word, letters))
        for line in filled(map(text, parts), letters):
            self.y += size * 1.4
            at = f'x="{self.x:g}" y="{self.y - size * 0.35:.1f}"'
            self.shapes.append(
                f'<text {at} font-size="{size}" fill="{colour}"{weight}>{escape(line.plain)}</text>'
            )


def score_sheet(result: Result) -> str:
    """The whole sheet, as SVG 1.1."""
    game, ranked = result.game, result.ranked
    across = min(2, len(ranked))
    width = across * (CARD + MARGIN) + MARGIN
    title = " ".join(game.title.split()) or "Kingdomino"
    sheet = Column(MARGIN, MARGIN, width - 2 * MARGIN)
    sheet.write(title, 30, bold=True)
    sheet.write(" · ".join(filter(None, [game.date, results.rules_in_play(game.rules)])), 15, GREY)
    sheet.y += 8
    sheet.write(results.outcome(result), 20, bold=True)
    sheet.write(results.legality(result), 15, RED if result.provisional else GREY)
    for start in range(0, len(ranked), across):
        row = ranked[start : start + across]
        cards = [_card(standing, result) for standing in row]
        height = max(card.y for card in cards) + PADDING
        for index, (standing, card) in enumerate(zip(row, cards, strict=True)):
            edge = f'"{GOLD}" stroke-width="5"' if standing.rank == 1 else '"#d9d2c3"'
            sheet.shapes += [
                f'<g transform="translate({MARGIN + index * (CARD + MARGIN)} {sheet.y + 20:.1f})">',
                f'<rect width="{CARD}" height="{height:.1f}" rx="14" fill="#fff" stroke={edge}/>',
                *card.shapes,
                "</g>",
            ]
        sheet.y += height + 20
    sheet.y += 14
    for problem in result.problems_to_tell:
        settled = list(plain_problems.what_to_do(problem, result, 0)) if problem.settled else []
        words = " ".join([plain_problems.what_is_wrong(problem, game.rules), *settled])
        sheet.write(words, 14, GREY if settled else RED)
    for note in results.notes(result):
        sheet.write(note, 13, GREY)
    nouns = game.rules.game.nouns
    zero = f"{plural(nouns.territory)} without {plural(nouns.crown)}"
    sheet.write(f"{zero.capitalize()} score 0. {SIGNATURE}", 13, GREY)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'version="1.1" viewBox="0 0 {width} {sheet.y + MARGIN:.0f}" '
            'font-family="Verdana, DejaVu Sans, sans-serif">',
            f"<title>{escape(printable(f'{title}: {results.outcome(result)}'))}</title>",
            SYMBOLS,
            '<rect width="100%" height="100%" fill="#faf7f0"/>',
            *sheet.shapes,
            "</svg>\n",
        ]
    )


def _card(standing: Standing, result: Result) -> Column:
    rules, score = result.game.rules, standing.score
    card = Column(PADDING, PADDING - 4, CARD - 2 * PADDING)
    card.write(f"{results.ordinal(standing.rank)} · {standing.name}", 22, bold=True)
    if score.by_hand:
        card.write(pluralise(score.total, "point"), 26, bold=True)
        card.write("Counted by hand", 13, GREY)
        return card
    top, frame = card.y + 8, frame_of(standing.kingdom, rules.size)
    scale = BOARD / (frame.width * SQUARE)
    card.shapes.append(f'<g transform="translate({PADDING} {top:.1f}) scale({scale:.4f})">')
    marked = (cell for problem in standing.verdict.problems for cell in problem.cells)
    card.shapes += board(
        standing.kingdom, frame, rules, marked, result.tie_breaking_cells(standing)
    )
    card.shapes.append("</g>")
    card.y = top + BOARD + 6
    card.write(", ".join(results.totals(standing.kingdom, rules)), 13, GREY)

    left = BOARD + 2 * PADDING
    sums = Column(left + 18, top - 2, CARD - left - 24)
    for territory in score.territories:
        if territory.crowns:
            swatch = f'x="{left}" y="{sums.y + 4:.1f}" width="12" height="12" rx="3"'
            sums.shapes.append(f'<rect {swatch} fill="{territory.terrain.colour}"/>')
            sums.write(results.territory_sum(territory, rules), 14)
    for line in results.item_sums(score):
        sums.write(line, 14)
    sums.y += 8
    sums.shapes.append(f'<path d="M{left} {sums.y:.1f}H{CARD - PADDING}" stroke="#d9d2c3"/>')
    sums.y += 6
    sums.write(results.addition(score), 13, GREY)
    sums.write(pluralise(score.total, "point"), 26, bold=True)
    if standing.is_shown_illegal:
        sums.write("Not legal", 15, RED, bold=True)
    card.shapes += sums.shapes
    card.y = max(card.y, sums.y)
    return card
