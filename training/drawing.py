"""Our own artwork for the squares. `python -m training.drawing` redraws the example picture."""

import random
from pathlib import Path

from PIL import Image, ImageDraw

SIDE = 200
EXAMPLE = ("L L L L1 F", "L L1 W G1 G", "L L1 L1 W W1", "F1 F F C W", "F1 W F1 W W")
GROUND = {
    "W": "#efc930",
    "F": "#39702f",
    "L": "#2b86d6",
    "G": "#8cc63f",
    "S": "#9a8b68",
    "M": "#35302f",
    "C": "#b9b2a4",
}


def draw_square(square, rng):
    """One square, such as "W1", with its details scattered by `rng`."""
    image = Image.new("RGB", (SIDE, SIDE), GROUND[square[0]])
    pen = ImageDraw.Draw(image)
    if square == "C":
        draw_castle(pen)
    else:
        for x in (45, 100, 155):
            for y in (50, 105, 160):
                draw_detail(pen, square[0], x + rng.randint(-9, 9), y + rng.randint(-9, 9))
    for index in range(int(square[1:] or 0)):
        draw_crown(pen, 14 + 58 * index, 14)
    pen.rectangle((0, 0, SIDE - 1, SIDE - 1), outline="#4a4030", width=3)
    return image


def draw_detail(pen, terrain, x, y):
    if terrain == "W":
        for lean in (-9, 0, 9):
            pen.line((x, y + 14, x + lean, y - 12), "#c9981c", 3)
    elif terrain == "F":
        pen.ellipse((x - 25, y - 25, x + 25, y + 25), "#1f4d22")
        pen.ellipse((x - 17, y - 19, x + 7, y + 3), "#4c8c3c")
    elif terrain == "L":
        pen.arc((x - 20, y - 10, x, y + 6), 0, 180, "#8cc8f2", 3)
        pen.arc((x, y - 10, x + 20, y + 6), 0, 180, "#8cc8f2", 3)
    elif terrain == "G":
        pen.line((x - 6, y - 7, x, y + 5, x + 6, y - 7), "#5c9a2a", 3)
    elif terrain == "S":
        pen.ellipse((x - 22, y - 8, x + 22, y + 8), "#655a40")
    else:
        pen.regular_polygon((x, y, 13), 5, fill="#b59a55")


def draw_crown(pen, x, y):
    outline = [(4, 42), (0, 6), (14, 22), (26, 0), (38, 22), (52, 6), (48, 42)]
    pen.polygon([(x + dx, y + dy) for dx, dy in outline], "#f5b81c", "white", 4)


def draw_castle(pen):
    pen.rectangle((50, 90, 150, 165), "#6f6a66")
    for x in (30, 130):
        pen.rectangle((x, 70, x + 40, 165), "#837d78")
        pen.polygon([(x - 6, 70), (x + 20, 25), (x + 46, 70)], "#e0b020")
    pen.rounded_rectangle((84, 120, 116, 165), 14, "#3a2c20", corners=(True, True, False, False))


def draw_kingdom(rows):
    """A kingdom on a plain table, with a margin of one square."""
    rng = random.Random(0)
    grid = [row.split() for row in rows]
    image = Image.new("RGB", ((len(grid[0]) + 2) * SIDE, (len(grid) + 2) * SIDE), "#e9e2d6")
    for row, squares in enumerate(grid, 1):
        for column, square in enumerate(squares, 1):
            if square != ".":
                image.paste(draw_square(square, rng), (column * SIDE, row * SIDE))
    return image.reduce(2)


if __name__ == "__main__":
    picture = draw_kingdom(EXAMPLE).quantize(64, Image.Quantize.FASTOCTREE)
    picture.save(Path(__file__).parents[1] / "examples" / "drawing.png", optimize=True)
