"""How often a typing slip is flagged, and how often the true correction is offered."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from random import Random

from kdscore import judge, loads
from kdscore.editions.kingdomino import TERRAINS
from kdscore.model.geometry import neighbours
from kdscore.model.kingdom import Kingdom, padded
from kdscore.model.square import Square
from tests.simulate import play

TABLES = {"Four players": (4, 5), "Two players": (2, 5), "Mighty Duel": (2, 7)}

# Each slip returns what is typed in place of some squares, or nothing if it cannot happen here.


def land_of(kingdom):
    return {cell: square for cell, square in kingdom.squares.items() if square.terrain}


def wrong_square(kingdom, random):
    cell, square = random.choice(list(land_of(kingdom).items()))
    if random.random() < 0.5:
        terrain = random.choice([other for other in TERRAINS if other != square.terrain])
        return {cell: square._replace(terrain=terrain)}
    crowns = random.choice([other for other in range(4) if other != square.crowns])
    return {cell: square._replace(printed_crowns=crowns)}


def swapped(kingdom, random):
    land = land_of(kingdom)
    pairs = [(a, b) for a in land for b in neighbours(a) if b in land and land[a] != land[b]]
    return one_of([{one: land[other], other: land[one]} for one, other in pairs], random)


def one_of(slips, random):
    return random.choice(slips) if slips else {}


def crown_left_out(kingdom, random):
    """The digit is not typed, or one crown of several is overlooked."""
    slips = [
        {cell: Square(square.terrain, random.choice([0, square.crowns - 1]))}
        for cell, square in land_of(kingdom).items()
        if square.crowns
    ]
    return one_of(slips, random)


def crown_on_neighbour(kingdom, random):
    land = land_of(kingdom)
    slips = [
        {cell: Square(square.terrain), near: Square(land[near].terrain, square.crowns)}
        for cell, square in land.items()
        for near in neighbours(cell)
        if square.crowns and near in land and not land[near].crowns
    ]
    return one_of(slips, random)


def retyped(kingdom, rows):
    return {
        (r + 1, c + 1): square
        for r, row in rows.items()
        for c, square in enumerate(row)
        if square != kingdom.rows[r][c]
    }


def leading_hole_left_out(kingdom, random):
    rows = [{r: (*row[1:], None)} for r, row in enumerate(kingdom.rows) if not row[0]]
    return retyped(kingdom, one_of(rows, random))


def rows_swapped(kingdom, random):
    rows, r = kingdom.rows, random.randrange(len(kingdom.rows) - 1)
    return retyped(kingdom, {r: rows[r + 1], r + 1: rows[r]})


SLIPS = (
    wrong_square,
    swapped,
    crown_left_out,
    crown_on_neighbour,
    leading_hole_left_out,
    rows_swapped,
)


def as_entered(kingdom, size):
    """Its cells in reading order, with the holes that fill each row of the frame."""
    return [square for row in kingdom.rows for square in padded(row, size)]


def wrapped(cells, size):
    return Kingdom(padded(tuple(cells[at : at + size]), size) for at in range(0, len(cells), size))


def measure_left_out(games, seed):
    """Each hole and each square of one kingdom of each four-player game, in turn."""
    tally, random = Counter(), Random(seed)
    for number in range(games):
        game = loads(play(random, 4, 5, careful=number % 2).as_grids())
        victim = random.choice(game.players)
        cells = as_entered(victim.kingdom, 5)
        meant = wrapped(cells, 5)
        for at, square in enumerate(cells):
            typed = replace(victim, kingdom=wrapped(cells[:at] + cells[at + 1 :], 5))
            if typed.kingdom == meant:
                continue
            seats = tuple(typed if player is victim else player for player in game.players)
            result = judge(replace(game, players=seats))
            offered = [f for p in result.all_problems for f in p.fixes][:3]
            own = [fix for fix in offered if fix.player == victim.name]
            kind = "square_left_out" if square else "hole_left_out"
            tally[kind, "made"] += 1
            tally[kind, "flagged"] += result.provisional
            tally[kind, "found"] += any(typed.kingdom.changed(f.changes) == meant for f in own)
    for kind in "hole_left_out", "square_left_out":
        print_rates(kind, *(tally[kind, key] for key in ("made", "flagged", "found")))


def print_rates(kind, made, flagged, found):
    print(f"  {kind}: {flagged / made:.1%} of {made} flagged,", end=" ")
    print(f"{found / flagged:.1%} of those with the true fix in the first three")


def timed(game):
    started = time.process_time()
    return judge(game), time.process_time() - started


def measure(players, size, games, seed, slips):
    tally, added, random = Counter(), [], Random(seed)
    for number in range(games):
        game = loads(play(random, players, size, careful=number % 2).as_grids())
        result, clean_time = timed(game)
        tally["clean flagged"] += result.provisional
        for slip in slips:
            dice = random if slip in SLIPS[:2] else Random(f"{seed} {number} {slip.__name__}")
            victim = dice.choice(game.players)
            if not (changes := slip(victim.kingdom, dice)):
                continue
            typed = replace(victim, kingdom=victim.kingdom.changed(changes))
            seats = tuple(typed if player is victim else player for player in game.players)
            result, seconds = timed(replace(game, players=seats))
            truth = victim.name, {cell: victim.kingdom.squares.get(cell) for cell in changes}
            offered = [(f.player, f.changes) for p in result.all_problems for f in p.fixes]
            tally[slip, "made"] += 1
            tally[slip, "flagged"] += result.provisional
            tally[slip, "found"] += truth in offered[:3]
            tally["stopped early"] += bool(result.remarks)
            added.append(seconds - clean_time)
    for slip in slips:
        print_rates(slip.__name__, *(tally[slip, key] for key in ("made", "flagged", "found")))
    print(f"  clean games flagged: {tally['clean flagged']};", end=" ")
    print(f"searches stopped early: {tally['stopped early']} of {len(added)}")
    print(f"  time added: median {sorted(added)[len(added) // 2]:.3f} s, most {max(added):.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--table", choices=TABLES, action="append")
    options = parser.parse_args()
    for title in options.table or TABLES:
        print(f"{title}, {options.games} games", flush=True)
        slips = SLIPS if title == "Four players" else SLIPS[:2]
        measure(*TABLES[title], options.games, options.seed, slips)
        if title == "Four players":
            measure_left_out(options.games // 4, options.seed)
