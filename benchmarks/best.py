"""How long the best kingdom takes to prove, on random hands."""

import argparse
import time
from random import Random

from kdscore.advice.best.search import BestKingdom
from kdscore.editions.rules import STANDARD

LIMIT = 10


def search(hand, size):
    started = time.perf_counter()
    best = BestKingdom(hand, size, STANDARD.terrains).run(
        lambda _: time.perf_counter() - started < LIMIT
    )
    return time.perf_counter() - started, best


def measure(hands, size, random):
    box = list(STANDARD.box.dominoes)
    runs = [search(random.sample(box, size**2 // 2), size) for _ in range(hands)]
    times = sorted(seconds for seconds, _ in runs)
    gaps = [1 - best.points / best.upper_bound for _, best in runs if not best.proven]
    print(f"{size}×{size}, {hands} hands: {hands - len(gaps)} proven within {LIMIT} s")
    print(
        f"  median {times[hands // 2]:.3f} s, nine in ten {times[hands * 9 // 10]:.3f} s,", end=" "
    )
    print(f"slowest {times[-1]:.2f} s, widest gap to the bound {max(gaps, default=0):.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--duel-hands", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    measure(options.hands, 5, Random(options.seed))
    measure(options.duel_hands, 7, Random(options.seed))
