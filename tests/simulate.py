"""Games played domino by domino under the naive rules, for tests and benchmarks."""

import json
from math import inf
from typing import NamedTuple

from tests import naive

COLOURS = ["Blue", "Green", "Pink", "Yellow", "Brown", "Grey", "Red", "White"]
MISPLAYS = "no-connection", "too-large"


class Misplay(NamedTuple):
    player: str
    cells: frozenset  # counted from 1 in the finished grid, as kdscore counts them


class PlayedGame(NamedTuple):
    grids: dict  # by name
    draft: list
    size: int
    misplay: Misplay | None = None

    def without(self, cells_by_name):
        """The finished grids, counted from 1, with these cells taken off."""
        grids = {name: naive.grid_of(naive.diagram_of(grid)) for name, grid in self.grids.items()}
        return {
            name: {cell: grid[cell] for cell in grid.keys() - cells_by_name.get(name, ())}
            for name, grid in grids.items()
        }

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


def play(random, players=4, size=5, *, lines=12, careful=False, misplay=None, spreads=False):
    """A careful player takes the place that scores most and keeps the kingdom compact.

    With one of `MISPLAYS`, one domino breaks that rule, in the first turn that allows it from a
    random one on. Nobody notices, so later dominoes may connect to it. They keep to the frame of
    the other dominoes, unless the misplay `spreads`: then they also fill the row that it began.
    """
    names = COLOURS[:players]
    grids = {name: {(0, 0): "C"} for name in names}
    kings = names * 2 if players == 2 else names
    kings = random.sample(kings, len(kings))
    pile = random.sample(sorted(naive.DOMINOES), 48)
    lines = min(lines, 6 if players == 2 and size == 5 else 12)
    turns_to_wait = random.randrange(lines * len(kings)) if misplay else inf
    misplaced = None
    draft = []
    for _ in range(lines):
        dealt = [pile.pop() for _ in range(4)]
        picks = [{"player": k, "domino": n} for k, n in zip(kings, dealt, strict=False)]
        in_turn = sorted(picks, key=lambda pick: pick["domino"])
        for pick in in_turn:
            grid, halves = grids[pick["player"]], naive.DOMINOES[pick["domino"]]
            is_due = turns_to_wait <= 0 and not misplaced
            wrong = _places(grid, halves, size, grid, breaking=misplay) if is_due else []
            framed = set(grid)
            is_the_culprit = misplaced and misplaced["player"] == pick["player"]
            if is_the_culprit and misplay == "too-large" and not spreads:
                framed -= set(map(tuple, misplaced["at"]))
            places = wrong or _places(grid, halves, size, framed)
            pick["at"] = _lay(grid, halves, places, random, careful)
            misplaced = pick if wrong else misplaced
            turns_to_wait -= 1
        kings = [pick["player"] for pick in in_turn]
        draft.append(picks + [{"domino": number} for number in dealt[len(picks) :]])
    if misplay and not misplaced:
        return play(
            random, players, size, lines=lines, careful=careful, misplay=misplay, spreads=spreads
        )
    return PlayedGame(grids, draft, size, misplaced and _in_the_finished_grid(misplaced, grids))


def _in_the_finished_grid(pick, grids):
    rows, columns = naive.span(grids[pick["player"]])
    cells = ((rows.index(row) + 1, columns.index(column) + 1) for row, column in pick["at"])
    return Misplay(pick["player"], frozenset(cells))


def _places(grid, halves, size, framed, breaking=None):
    """The places that break just this rule, or none. The frame goes by the `framed` cells."""
    if not breaking and naive.fits(grid, size):
        return naive.places(grid, halves, size)
    allowed = [max(len(side), size) for side in naive.span(framed)]
    found = []
    for cells in naive.places(dict.fromkeys(grid, "C"), halves, size=inf):
        sides = naive.span([*framed, *cells])
        grows = any(len(side) > most for side, most in zip(sides, allowed, strict=True))
        connects = naive.touches(grid, dict(zip(cells, halves, strict=True)))
        if (grows, not connects) == (breaking == "too-large", breaking == "no-connection"):
            found.append(cells)
    return found


def deal(random, box, players, size, *, careful=False):
    """Finished grids by name, from any box of dominoes and without a draft."""
    pile = random.sample(box, len(box))
    grids = {name: {(0, 0): "C"} for name in COLOURS[:players]}
    for _ in range(size**2 // 2):
        for grid in grids.values():
            halves = pile.pop()
            _lay(grid, halves, naive.places(grid, halves, size), random, careful)
    return grids


def _lay(grid, halves, places, random, careful):
    options = [dict(zip(cells, halves, strict=True)) for cells in places]
    if not options:
        return "discard"
    random.shuffle(options)

    def merit(laid):
        near = [(grid[n][0], s[0]) for c, s in laid.items() for n in naive.around(c) if n in grid]
        return naive.score(grid | laid) + len(near) + 2 * sum(a == b for a, b in near)

    laid = max(options, key=merit) if careful else options[0]
    grid.update(laid)
    return [list(cell) for cell in laid]
