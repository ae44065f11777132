"""Make the README's picture from real output: python docs/picture.py"""

import io
from pathlib import Path

from rich.console import Console

import kdscore
from kdscore.output.page import Page
from kdscore.output.report import write_score

GAME = "examples/four-players.yaml"
PICTURE = Path(__file__).with_name("score.svg")

# rich's own template fetches a font from the web.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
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


def picture():
    console = Console(record=True, width=80, color_system="truecolor", file=io.StringIO())
    page = Page(console)
    write_score(page, kdscore.judge(kdscore.load(PICTURE.parent.parent / GAME)))
    console.print(page, soft_wrap=True)
    return console.export_svg(title=f"kdscore score {GAME}", code_format=TEMPLATE, unique_id="k")


if __name__ == "__main__":
    PICTURE.write_text(picture(), "utf-8")
