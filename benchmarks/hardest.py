"""Climb towards the grids and games that take the legality proof the most steps."""

import argparse
import time
from random import Random

from kdscore import Game, Rules, parse_kingdom
from kdscore.model.game import Player
from kdscore.referee.cuts import Effort
from kdscore.referee.judging import referee
from kdscore.referee.legality import examine
from kdscore.referee.sharing import share
from tests import naive

PLENTY = 10**9
SQUARES = sorted({half for halves in naive.DOMINOES.values() for half in halves})
KINDS = {
    "one 7×7 grid": (1, Rules(["mighty-duel"])),
    "one 7×7 grid, larger box": (1, Rules(["mighty-duel", "age-of-giants"])),
    "one 7×7 grid, no box": (1, Rules(["mighty-duel", "any-dominoes"])),
    "two 7×7 grids": (2, Rules(["mighty-duel", "age-of-giants"])),
    "five 5×5 grids": (5, Rules(["age-of-giants"])),
}


def kingdoms(grids):
    return [parse_kingdom(naive.diagram_of(grid)) for grid in grids]


def steps(grids, rules):
    """For several kingdoms, only those that take part in the shared box count."""
    effort = Effort(PLENTY)
    hands = [examine(each, rules, effort=effort).from_box for each in kingdoms(grids)]
    share(hands, rules.box, effort)
    return PLENTY - effort.left if len(grids) == 1 or all(hands) else 0


def dealt(players, rules, random):
    """Full grids tiled at random from one box, with the crownless dominoes dealt first."""
    pile = list(rules.box.dominoes.values())
    pile.sort(key=lambda domino: domino.first.crowns + domino.second.crowns + 2 * random.random())
    pile = random.sample(pile[: players * rules.dominoes_each], players * rules.dominoes_each)
    side = range(rules.size)
    snake = [(r, c) for r in side for c in (side[::-1] if r % 2 else side)]
    grids = []
    for _ in range(players):
        squares = [str(half) for _ in range(rules.dominoes_each) for half in pile.pop().halves]
        squares.insert(2 * random.randrange(rules.dominoes_each + 1), "C")
        grids.append(dict(zip(snake, squares, strict=True)))
    return grids


def mutated(grids, random):
    grids = [dict(grid) for grid in grids]
    one, other = random.choice(grids), random.choice(grids)
    here, there = random.choice(list(one)), random.choice(list(other))
    if random.random() < 0.5:
        one[here], other[there] = other[there], one[here]
    else:
        one[here] = random.choice(SQUARES)
    return grids


def climb(players, rules, tries, random):
    grids = dealt(players, rules, random)
    most = steps(grids, rules)
    for _ in range(tries):
        if (taken := steps(candidate := mutated(grids, random), rules)) >= most:
            grids, most = candidate, taken
    return most, grids


def seconds(grids, rules):
    game = Game(tuple(Player(str(n), each) for n, each in enumerate(kingdoms(grids))), rules)
    started = time.perf_counter()
    referee(game)
    return time.perf_counter() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=1000)
    parser.add_argument("--climbs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for title, (players, rules) in KINDS.items():
        random = Random(options.seed)
        climbs = (climb(players, rules, options.tries, random) for _ in range(options.climbs))
        most, grids = max(climbs, key=lambda each: each[0])
        print(f"{title}: {most} steps, {seconds(grids, rules):.3f} s")
        for grid in grids:
            print("  " + naive.diagram_of(grid).replace(" ", "").replace("\n", "/"), flush=True)
