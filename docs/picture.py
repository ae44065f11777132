"""Make the docs' pictures from real output: python docs/picture.py"""

import io
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

import kdscore
from kdscore.editor.controller import Controller
from kdscore.editor.session import Session
from kdscore.editor.view import View
from kdscore.entry.entry import Entry
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.current import Offers
from kdscore.games.saved_game import SavedGame
from kdscore.output.page import Page
from kdscore.output.report import write_score

DOCS = Path(__file__).parent
GAME = "examples/four-players.yaml"

# rich's own template fetches a font from the web.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
.{unique_id}-title {{ font: bold 18px sans-serif }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def report(page):
    write_score(page, kdscore.judge(kdscore.load(DOCS.parent / GAME)))


def editor(page):
    """Part of the way through the third kingdom."""
    players = kdscore.load(DOCS.parent / GAME).players[:3]
    keys = "\n".join(f"{each.name}\n{''.join(str(each.kingdom).split())}" for each in players)
    with tempfile.TemporaryDirectory() as folder:
        saved = SavedGame(f"{folder}/game.yaml", NO_OPTIONS)
        entry = Entry(saved.contents, saved.save, RuleOptions(("harmony",)))
        controller = Controller(Session(entry, saved), Offers())
        for key in keys[:-5]:
            if controller.field and key != "\n":
                controller.type(controller.field.text + key)
            else:
                controller.press("enter" if key == "\n" else key)
        head, _, foot = View(controller, page.console, 15).screen()
        page.draw([*head, Text(), *foot])


PICTURES = {
    DOCS / "score.svg": (f"kdscore score {GAME}", report),
    DOCS / "editor.svg": ("kdscore enter", editor),
}


def picture(path):
    title, draw = PICTURES[path]
    console = Console(record=True, width=80, color_system="truecolor", file=io.StringIO())
    draw(page := Page(console))
    console.print(page, soft_wrap=True)
    return console.export_svg(title=title, code_format=TEMPLATE, unique_id="k")


if __name__ == "__main__":
    for each in PICTURES:
        each.write_text(picture(each), "utf-8")
