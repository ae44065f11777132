"""Short ways from a diagram to a game, and the hypothesis strategies."""

import signal
import sys
from pathlib import Path
from random import Random
from textwrap import dedent

import pexpect
import pytest
from hypothesis import settings
from hypothesis import strategies as st

import kdscore
from kdscore.formats.files import read_files, read_game
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import Source
from tests import naive
from tests.simulate import play

KDSCORE = [sys.executable, "-m", "kdscore"]
USUAL_ROUNDS = 50
# Green has 4. Without the left end that is 1, and without the right end 3. Blue has 2.
EITHER_END = """
    Blue:
    C  G2 W

    Green:
    W  M3 C  F  F  F
    .  .  .  .  .  W1
"""


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")


def spawn(*arguments, **options):
    """kdscore in a real pseudo-terminal. The test is skipped where there is none."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    command = [*KDSCORE[1:], *map(str, arguments)]
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    child = pexpect.spawn(KDSCORE[0], command, encoding="utf-8", timeout=60, **options)
    child.delaybeforesend = None
    return child


def read(text, *variants, **added):
    data = text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode()
    return read_game([Source.decode(data, "Blue.txt")], RuleOptions(variants=variants, **added))


def contents_of(text):
    """All that a file's text says, with the colours and the ids that a `Game` lacks."""
    (contents,) = read_files([Source(dedent(text).lstrip("\n"))])
    return contents


def contents_of_file(file):
    return contents_of(Path(file).read_text("utf-8"))


def judged(text, *variants, **added):
    return kdscore.judge(read(text, *variants, **added))


def refusal(text, *variants):
    with pytest.raises(kdscore.InputError) as caught:
        read(text, *variants)
    return caught.value


def codes(result):
    return [problem.code for problem in result.all_problems]


def kingdom_of(grid):
    return kdscore.parse_kingdom(naive.diagram_of(grid))


def rounds(count):
    """This many examples of a property, and as many times more as the profile has."""
    return settings(max_examples=max(count * settings.default.max_examples // USUAL_ROUNDS, 1))


randoms = st.integers(0, 2**32).map(Random)
tables = st.sampled_from([(2, 5), (3, 5), (4, 5), (4, 5), (2, 7)])
games = st.builds(
    lambda random, table, lines: play(random, *table, lines=lines),
    randoms,
    tables,
    st.sampled_from([12, 12, 12, 6, 2]),
)
squares = st.builds(
    str.__add__, st.sampled_from("WFLGSM"), st.sampled_from(["", "", "1", "2", "3"])
)


@st.composite
def grids(draw, side=7, squares=squares):
    """Any squares anywhere: most have one castle, and few are legal."""
    height, width = draw(st.integers(1, side)), draw(st.integers(1, side))
    cells = [(r, c) for r in range(height) for c in range(width)]
    grid = {cell: draw(squares) for cell in cells}
    for hole in draw(st.sets(st.sampled_from(cells), max_size=3)):
        del grid[hole]
    for _ in range(draw(st.sampled_from([1] * 8 + [0, 2])) or not grid):
        grid[draw(st.sampled_from(cells))] = "C"
    return grid


@st.composite
def tilings(draw, most=6):
    """Real dominoes laid side by side, with no heed to the connection rule."""
    random, grid = draw(randoms), {(0, 0): "C"}
    for number in random.choices(sorted(naive.DOMINOES), k=draw(st.integers(1, most))):
        gaps = naive.places(dict.fromkeys(grid, "C"), "WW", size=4)
        if gaps:
            grid.update(zip(random.choice(gaps), naive.DOMINOES[number], strict=True))
    return grid


@st.composite
def near_the_frame(draw):
    """A frame's size, and a cross of wheat whose height and width are within one of it."""
    size = draw(st.sampled_from([5, 7]))
    height, width = (draw(st.integers(size - 1, size + 1)) for _ in range(2))
    row, column = draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1))
    cells = [(row, c) for c in range(width)] + [(r, column) for r in range(height)]
    return size, dict.fromkeys(cells, "W") | {(row, column): "C"}
