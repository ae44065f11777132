"""The short cut for a plain grid reads what the long way reads."""

from hypothesis import given
from hypothesis import strategies as st

import kdscore
from tests.helpers import rounds

WORDS = st.sampled_from(["C", "W", "W1", "F", "M3", "L2", ".", ".", "A", "B", "C1", "T", "K"])
GRIDS = st.lists(st.lists(WORDS, min_size=2, max_size=3), min_size=1, max_size=3)


def reading(text):
    try:
        (player,) = kdscore.loads(text).players
    except kdscore.InputError as error:
        return str(error)
    return player.kingdom, dict(player.places)


@rounds(300)
@given(GRIDS, st.sampled_from(["", "legend: {A: wheat, B: castle}", "rules: queendomino"]))
def test_a_plain_grid_reads_alike_with_a_comment_and_as_a_list(grid, setting):
    rows = "".join(f"    {'  '.join(row)}\n" for row in grid)
    plain = f"{setting}\nplayers:\n  Blue: |\n{rows}"
    assert reading(plain) == reading(f"{plain}    # this takes the long way\n")
    listed = plain.replace("Blue: |", "Blue:").replace("\n    ", "\n  - ")
    assert reading(listed) == reading(plain)
