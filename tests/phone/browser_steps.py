"""What a player does on the page, as steps for Playwright."""

import re

from playwright.sync_api import expect

DRAWING = "examples/drawing.png"
WORDS = {
    ".": "hole",
    "c": "castle",
    "w": "wheat",
    "f": "forest",
    "l": "lake",
    "g": "grass",
    "t": "town",
}

expect.set_options(timeout=20_000)


def button(page, name):
    """Return the first button whose name is exactly this text, or matches this pattern."""
    return page.get_by_role("button", name=name, exact=isinstance(name, str)).first


def photograph(page, name, file=DRAWING):
    """Tap a player's camera, and answer it with this file."""
    with page.expect_file_chooser() as camera:
        page.get_by_label(f"kingdom of {name}").tap()
    camera.value.set_files(file)


def paint(page, name, squares):
    """Open a player's board, and tap a square for each letter and crowns for each digit."""
    page.get_by_role("link", name=f"Enter by hand {name}").tap()
    for key in squares:
        button(page, WORDS.get(key) or re.compile(f"^{key} crown")).tap()


def by_hand(page, name, points):
    """Enter a player's score. Blue submits it with Save, and every other player with Done."""
    paint(page, name, "")
    page.get_by_label("counted by hand").fill(points)
    button(page, "Save" if name == "Blue" else "Done").tap()
