"""How often a game with one misplaced domino is explained, and how often its winner is open."""

import argparse
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed import GAME, KDSCORE, in_turns
from kdscore import judge, loads
from tests import naive
from tests.simulate import MISPLAYS, play

TABLES = {"5×5": [(4, 5), (3, 5), (2, 5), (4, 5)], "7×7": [(2, 7)]}


def facts_of(played, result):
    """What is counted of a game with a misplay. The true winners come from the naive rules."""
    if not any(problem.is_a_misplay for problem in result.all_problems):
        return ["hidden"]
    player, cells = played.misplay
    taken_off = [dict(result.taken_off_by(each)) for each in result.explanations_to_tell]
    matters = naive.winners(played.without({player: cells})) != result.winners
    facts = {
        "shown": True,
        "explained": any(cells.issubset(each.get(player, ())) for each in taken_off),
        "open": result.winner_is_open,
        "matters": matters,
        "missed": matters and not result.winner_is_open,
        "stopped early": not result.has_every_explanation,
    }
    return [name for name, is_so in facts.items() if is_so]


def measure(tables, games, seed, spreads):
    tally, seconds, too_large, random = Counter(), [], [], Random(seed)
    for number in range(games):
        table = tables[number // 4 % len(tables)]
        careful = number // 2 % 2
        misplay = MISPLAYS[number % 2]
        played = play(random, *table, careful=careful, misplay=misplay, spreads=spreads)
        game = loads(played.as_grids())
        started = time.process_time()
        result = judge(game)
        seconds.append(time.process_time() - started)
        tally.update(facts_of(played, result))
        if misplay == "too-large":
            too_large.append((seconds[-1], played.as_grids()))
        legal = play(random, *table, careful=careful)
        tally["legal open"] += judge(loads(legal.as_grids())).winner_is_open
    shown = tally["shown"]
    print(f"  the grids show the misplay: {shown} of {games}")
    print(f"  the true domino is in an explanation: {tally['explained'] / shown:.1%} of those")
    print(f"  the winner is open: {tally['open'] / shown:.1%} of those")
    print(f"  taking the true domino off changes the winner: {tally['matters']}")
    print(f"  and the winner is not open: {tally['missed']}")
    print(f"  the search stopped early: {tally['stopped early']}")
    print(f"  legal games with an open winner: {tally['legal open']} of {games}")
    print(f"  time to judge: median {median(seconds):.3f} s, most {max(seconds):.3f} s")
    whole_process(max(too_large)[1])


def whole_process(slowest):
    def score(file):
        return lambda: subprocess.run([*KDSCORE, "score", file], capture_output=True)

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "game.yaml")).write_text(slowest, "utf-8")
        ours, legal = in_turns(score(file), score(GAME), 21)
    print(f"  the slowest that is too large: {ours:.3f} s, {ours / legal:.2f}× a legal game")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--frame", choices=TABLES, action="append")
    parser.add_argument("--spreads", action="store_true", help="also fill a row too many")
    options = parser.parse_args()
    for title in options.frame or TABLES:
        print(f"{title}, {options.games} games", flush=True)
        measure(TABLES[title], options.games, options.seed, options.spreads)
