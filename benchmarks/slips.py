"""How often a typing slip is flagged, and how often the true correction is offered."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from random import Random

from kdscore import judge
from kdscore.editions.kingdomino import TERRAINS
from kdscore.formats.files import read_game
from kdscore.formats.source import Source
from kdscore.model.geometry import neighbours
from tests.simulate import play

TABLES = {"Four players": (4, 5), "Two players": (2, 5), "Mighty Duel": (2, 7)}


def wrong_square(kingdom, random):
    cell, square = random.choice([each for each in kingdom.squares.items() if each[1].terrain])
    if random.random() < 0.5:
        terrain = random.choice([other for other in TERRAINS if other != square.terrain])
        return {cell: square._replace(terrain=terrain)}
    crowns = random.choice([other for other in range(4) if other != square.crowns])
    return {cell: square._replace(printed_crowns=crowns)}


def swapped(kingdom, random):
    land = {cell: square for cell, square in kingdom.squares.items() if square.terrain}
    pairs = [(a, b) for a in land for b in neighbours(a) if b in land and land[a] != land[b]]
    one, other = random.choice(pairs)
    return {one: land[other], other: land[one]}


def timed(game):
    started = time.perf_counter()
    return judge(game), time.perf_counter() - started


def measure(players, size, games, random):
    tally, added = Counter(), []
    for number in range(games):
        game = read_game([Source(play(random, players, size, careful=number % 2).as_grids())])
        result, clean_time = timed(game)
        tally["clean flagged"] += result.provisional
        for slip in wrong_square, swapped:
            victim = random.choice(game.players)
            changes = slip(victim.kingdom, random)
            typed = replace(victim, kingdom=victim.kingdom.changed(changes))
            seats = tuple(typed if player is victim else player for player in game.players)
            result, seconds = timed(replace(game, players=seats))
            truth = victim.name, {cell: victim.kingdom.squares[cell] for cell in changes}
            offered = [(f.player, f.changes) for p in result.all_problems for f in p.fixes]
            tally[slip, "flagged"] += result.provisional
            tally[slip, "found"] += truth in offered[:3]
            tally["cut short"] += bool(result.remarks)
            added.append(seconds - clean_time)
    for slip in wrong_square, swapped:
        flagged, found = tally[slip, "flagged"], tally[slip, "found"]
        print(f"  {slip.__name__}: {flagged / games:.1%} flagged,", end=" ")
        print(f"{found / flagged:.1%} of those with the true fix in the first three")
    print(f"  clean games flagged: {tally['clean flagged']}; cut short: {tally['cut short']}")
    print(f"  time added: median {sorted(added)[games]:.3f} s, most {max(added):.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for title, table in TABLES.items():
        print(f"{title}, {options.games} games")
        measure(*table, options.games, Random(options.seed))
