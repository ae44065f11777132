"""The rules done the slow and obvious way, sharing no code with kdscore. It is the tests' judge.

A grid here is a dict from (row, column) to a square such as "W1" or "C".
"""

from collections import Counter
from itertools import product

FACES = """
    W-W W-W F-F F-F F-F F-F L-L L-L L-L G-G G-G S-S W-F W-L W-G W-S F-L F-G W1-F W1-L W1-G W1-S W1-M
    F1-W F1-W F1-W F1-W F1-L F1-G L1-W L1-W L1-F L1-F L1-F L1-F W-G1 L-G1 W-S1 G-S1 M1-W W-G2 L-G2
    W-S2 G-S2 M2-W S-M2 S-M2 W-M3
"""
DOMINOES = {n: tuple(faces.split("-")) for n, faces in enumerate(FACES.split(), 1)}
BOX = Counter(tuple(sorted(halves)) for halves in DOMINOES.values())


def grid_of(diagram):
    rows = str(diagram).replace("/", "\n").strip().splitlines()
    return {
        (r, c): square
        for r, row in enumerate(rows, 1)
        for c, square in enumerate(row.split(), 1)
        if square != "."
    }


def span(cells):
    rows, columns = zip(*cells, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def diagram_of(grid):
    rows, columns = span(grid)
    return "\n".join(" ".join(grid.get((r, c), ".") for c in columns) for r in rows)


def around(cell):
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def territories(grid):
    """The territory of each square, so that one of three squares comes three times."""
    for start, square in grid.items():
        territory = [start] if square != "C" else []
        for cell in territory:
            alike = (near for near in around(cell) if grid.get(near, ".")[0] == square[0])
            territory += [near for near in alike if near not in territory]
        yield territory


def score(grid):
    """Each crown is worth the size of the territory that it stands in."""
    pairs = zip(grid.values(), territories(grid), strict=True)
    return sum(len(territory) * int(square[1:] or 0) for square, territory in pairs)


def touches(grid, laid):
    return any(
        grid.get(near, ".")[0] in ("C", square[0])
        for cell, square in laid.items()
        for near in around(cell)
    )


def fits(cells, size):
    return max(map(len, span(cells))) <= size


def may_lay(grid, laid, size=5):
    return not grid.keys() & laid.keys() and touches(grid, laid) and fits([*grid, *laid], size)


def places(grid, halves, size=5):
    """Each legal place, as the cells of the two halves."""
    rows, columns = span(grid)
    return [
        ((r, c), other)
        for r in range(rows[0] - 2, rows[-1] + 3)
        for c in range(columns[0] - 2, columns[-1] + 3)
        if (r, c) not in grid
        for other in around((r, c))
        if may_lay(grid, {(r, c): halves[0], other: halves[1]}, size)
    ]


def cuts(cells):
    if not cells:
        yield []
        return
    first = min(cells)
    for other in around(first):
        if other in cells:
            for rest in cuts(cells - {first, other}):
                yield [(first, other), *rest]


def hand(grid, cut):
    return Counter(tuple(sorted((grid[one], grid[other]))) for one, other in cut)


def stranded(grid, cut):
    """The fewest squares left over by any order of laying."""
    castle = {cell: square for cell, square in grid.items() if square == "C"}
    seen, stack = set(), [frozenset(castle)]
    while stack:
        laid = {cell: grid[cell] for cell in stack.pop()}
        for domino in cut:
            after = frozenset(laid).union(domino)
            if after not in seen and touches(laid, {cell: grid[cell] for cell in domino}):
                seen.add(after)
                stack.append(after)
    return len(grid) - max(map(len, seen), default=1)


def verdict(grid, size=5, use_box=True):
    """The problem codes, and how many squares are stranded."""
    castles = [cell for cell, square in grid.items() if square == "C"]
    if len(castles) != 1:
        return {"many-castles" if castles else "no-castle"}, 0
    if not fits(grid, size):
        return {"too-large"}, 0
    joined = list(castles)
    for cell in joined:
        joined += [near for near in around(cell) if near in grid and near not in joined]
    if len(joined) < len(grid):
        return {"detached"}, 0
    every = list(cuts(grid.keys() - castles))
    if not every:
        return {"not-dominoes"}, 0
    real = [cut for cut in every if use_box and hand(grid, cut) <= BOX]
    fewest = min(stranded(grid, cut) for cut in real or every)
    codes = {"no-connection"} if fewest else set()
    return codes | ({"not-in-box"} if use_box and not real else set()), fewest


def left_over(grid, cut, frame):
    """The squares that are not laid, if every domino inside the frame is laid as soon as it can."""
    laid = {cell: square for cell, square in grid.items() if square == "C"}
    for _ in cut:
        for domino in cut:
            squares = {cell: grid[cell] for cell in domino}
            if frame.issuperset(domino) and touches(laid, squares):
                laid |= squares
    return frozenset(grid.keys() - laid.keys())


def frames(grid, size):
    """The cells of each frame that holds the castle, and juts out only where the grid is small."""
    (castle,) = (cell for cell, square in grid.items() if square == "C")
    rows, columns = ([side[at : at + size] for at in range(max(len(side) - size, 0) + 1)]
                     for side in span(grid))  # fmt: skip
    every = (set(product(*sides)) for sides in product(rows, columns))
    return [frame for frame in every if castle in frame]


def deals(choices, box=BOX):
    """The squares that come off each kingdom, for every way to take one choice each from a box."""
    if not choices:
        yield ()
        return
    for dominoes, lost in choices[0]:
        if dominoes <= box:
            yield from ((lost, *rest) for rest in deals(choices[1:], box - dominoes))


def explanations(grids, size=5):
    """Each as the squares that come off every kingdom. The kingdoms must come from one box."""
    real = []
    for grid in grids:
        every = cuts({cell for cell in grid if grid[cell] != "C"})
        real.append([cut for cut in every if hand(grid, cut) <= BOX])
    found = set()
    for places in product(*(frames(grid, size) for grid in grids)):
        any_cut = [
            [(hand(grid, cut), left_over(grid, cut, frame)) for cut in own]
            for grid, own, frame in zip(grids, real, places, strict=True)
        ]
        legal_if_any = [[each for each in own if not each[1]] or own for own in any_cut]
        ways = set(deals(legal_if_any)) or set(deals(any_cut))
        fewest = min(sum(map(len, way)) for way in ways)
        found |= {way for way in ways if fewest and sum(map(len, way)) == fewest}
    return found


def winners(grids):
    """The names of those with the most points, and among them the largest territory."""
    merits = {name: (score(g), max(map(len, territories(g)))) for name, g in grids.items()}
    return [name for name in grids if merits[name] == max(merits.values())]


def best(numbers, size=5):
    """The most points over every order, place and choice of dominoes."""
    seen, stack, most = set(), [({(0, 0): "C"}, frozenset(numbers))], 0
    while stack:
        grid, left = stack.pop()
        most = max(most, score(grid))
        for number in left:
            for cells in places(grid, DOMINOES[number], size):
                after = grid | dict(zip(cells, DOMINOES[number], strict=True))
                if (key := (_upright(after), left - {number})) not in seen:
                    seen.add(key)
                    stack.append((after, left - {number}))
    return most


def _upright(grid):
    """The same for a grid however it is turned or mirrored about its castle."""
    return min(
        tuple(sorted(((a * r, b * c)[::flip], square) for (r, c), square in grid.items()))
        for a in (1, -1)
        for b in (1, -1)
        for flip in (1, -1)
    )
