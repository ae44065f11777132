"""Queendomino, The Court and Origins, scored the slow way and without kdscore's code.

A grid is a dict from (row, column) to a square such as "W1", "G+" or "T(forest)".
"""

import re

from tests import naive

LETTERS = {
    "wheat": "W",
    "forest": "F",
    "lake": "L",
    "grass": "G",
    "swamp": "S",
    "mine": "M",
    "town": "T",
}
ADDED_CROWNS = {"crown": 1, "crown2": 2, "fire1": 1, "fire2": 2, "fire3": 3}
SOLDIERS = ["captain", "soldier3", "soldier4"]
CHARACTERS = [
    *SOLDIERS,
    "farmer",
    "lumberjack",
    "fisherman",
    "shepherdess",
    "merchant",
    "king",
    "queen",
]
WARRIORS = ["warrior1", "warrior2", "warrior3"]
CAVEMEN = [*WARRIORS, "hunter", "fisher", "gatherer", "sculptor", "painter", "firelady", "shaman"]


def tile(square):
    return square.partition("(")[2].rstrip(")")


def crowns(square):
    printed = re.match(r"[^V]([0-3])", square)
    return int(printed[1]) if printed else ADDED_CROWNS.get(tile(square), 0)


def groups(cells):
    found, left = [], set(cells)
    while left:
        group = [left.pop()]
        for cell in group:
            near = left.intersection(naive.around(cell))
            group += near
            left -= near
        found.append(group)
    return found


def territories(grid, letter):
    return groups(cell for cell in grid if grid[cell][0] == letter)


def territory_points(grid):
    return naive.score({cell: f"{square[0]}{crowns(square)}" for cell, square in grid.items()})


def ring(grid, cell):
    near = [(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    return [grid[each] for each in near if each in grid]


def queendomino(grid, coins, towers, knights, has_queen):
    points = coins // 3
    for word in (tile(square) for square in grid.values() if square[0] == "T"):
        if word in LETTERS:
            points += 2 * len(territories(grid, LETTERS[word]))
        points += {"2": 2, "3": 3, "5": 5, "tower": towers, "knight": knights}.get(word, 0)
    sizes = [len(group) for letter in LETTERS.values() for group in territories(grid, letter)]
    return points + has_queen * max(sizes, default=0)


def court(grid):
    points = 0
    for cell, square in grid.items():
        near = ring(grid, cell)
        points += {
            "farmer": 3 + 3 * near.count("W+"),
            "lumberjack": 3 + 3 * near.count("F+"),
            "fisherman": 3 + 3 * near.count("L+"),
            "shepherdess": 3 + 3 * near.count("G+"),
            "merchant": 2 + 2 * sum("+" in each for each in near),
            "king": sum(map(crowns, near)),
            "queen": 2 + 2 * sum(tile(each) in CHARACTERS for each in near),
            "captain": 1 + 3 * sum(tile(each) in SOLDIERS for each in near),
            "soldier3": 3,
            "soldier4": 4,
        }.get(tile(square), 0)
    return points


def totem(grid, rivals):
    points = 0
    for letter, worth in {"G": 3, "L": 4, "J": 5, "Q": 6}.items():
        ours, *theirs = (list(each.values()).count(letter) for each in [grid, *rivals])
        points += ours + worth * (ours > max(theirs, default=0))
    return points


def tribe(grid):
    points = 0
    for cell, square in grid.items():
        near = ring(grid, cell)
        points += {
            "hunter": 3 * near.count("G+"),
            "fisher": 3 * near.count("L+"),
            "gatherer": 4 * near.count("J+"),
            "sculptor": 5 * near.count("Q+"),
            "painter": 2 * sum("+" in each for each in near),
            "firelady": sum(map(crowns, near)),
            "shaman": 2 * sum(tile(each) in CAVEMEN for each in near),
        }.get(tile(square), 0)
    for group in groups(cell for cell in grid if tile(grid[cell]) in WARRIORS):
        points += len(group) * sum(int(tile(grid[cell])[-1]) for cell in group)
    return points
