"""Legal games played domino by domino under the naive rules, for tests and benchmarks."""

import json
from typing import NamedTuple

from tests import naive

COLOURS = ["Blue", "Green", "Pink", "Yellow", "Brown", "Grey", "Red", "White"]


class Played(NamedTuple):
    grids: dict  # by name
    draft: list
    size: int

    @property
    def rules(self):
        return "rules: [mighty-duel]\n" if self.size == 7 else ""

    def as_grids(self):
        rows = {name: naive.diagram_of(grid).splitlines() for name, grid in self.grids.items()}
        blocks = (f"  {name}: |\n" + "".join(f"    {row}\n" for row in rows[name]) for name in rows)
        return f"{self.rules}players:\n{''.join(blocks)}"

    def as_record(self):
        text = f"{self.rules}players: [{', '.join(self.grids)}]\ndraft:\n"
        for line in self.draft:
            picks = (json.dumps(pick).replace('"', "") for pick in line)
            text += "  - - " + "\n    - ".join(picks) + "\n"
        return text


def play(random, players=4, size=5, *, lines=12, careful=False):
    """A careful player takes the place that scores most and keeps the kingdom compact."""
    names = COLOURS[:players]
    grids = {name: {(0, 0): "C"} for name in names}
    kings = names * 2 if players == 2 else names
    kings = random.sample(kings, len(kings))
    pile = random.sample(sorted(naive.DOMINOES), 48)
    draft = []
    for _ in range(min(lines, 6 if players == 2 and size == 5 else 12)):
        dealt = [pile.pop() for _ in range(4)]
        picks = [{"player": k, "domino": n} for k, n in zip(kings, dealt, strict=False)]
        in_turn = sorted(picks, key=lambda pick: pick["domino"])
        for pick in in_turn:
            pick["at"] = _lay(
                grids[pick["player"]], naive.DOMINOES[pick["domino"]], size, random, careful
            )
        kings = [pick["player"] for pick in in_turn]
        draft.append(picks + [{"domino": number} for number in dealt[len(picks) :]])
    return Played(grids, draft, size)


def deal(random, box, players, size, *, careful=False):
    """Finished grids by name, from any box of dominoes and without a draft."""
    pile = random.sample(box, len(box))
    grids = {name: {(0, 0): "C"} for name in COLOURS[:players]}
    for _ in range(size**2 // 2):
        for grid in grids.values():
            _lay(grid, pile.pop(), size, random, careful)
    return grids


def _lay(grid, halves, size, random, careful):
    options = [dict(zip(cells, halves, strict=True)) for cells in naive.places(grid, halves, size)]
    if not options:
        return "discard"
    random.shuffle(options)

    def merit(laid):
        near = [(grid[n][0], s[0]) for c, s in laid.items() for n in naive.around(c) if n in grid]
        return naive.score(grid | laid) + len(near) + 2 * sum(a == b for a, b in near)

    laid = max(options, key=merit) if careful else options[0]
    grid.update(laid)
    return [list(cell) for cell in laid]
