"""Time the legality proof on the hardest games known, or climb towards harder ones."""

import argparse
from random import Random
from statistics import median

from benchmarks.speed import seconds
from kdscore import Game, Rules, judge, parse_kingdom
from kdscore.model.contestant import Contestant
from kdscore.referee.judge import referee
from kdscore.referee.legality import examine
from kdscore.referee.sharing import HandIndex, share
from kdscore.referee.tilings import StepBudget
from tests import naive

PLENTY = 10**9
SQUARES = sorted({half for halves in naive.DOMINOES.values() for half in halves})
AMBIGUOUS = "GLWWSGF1/F1LFFM2S1W/WLWL1WG2W/SW1FFLLG1/GGCFWF1W/WFLW1GS2M1/F1GGMGWW"

NO_BOX = "LGMGMFS/FLLLLLW/FWWWWWW/MWLWGWM/GMLMLGL/MFSMMMF/MGGSCGW"
MANY_HANDS = "G2LFWM2TT/FWFWSTM3/WLTL1WLW/M2F1TFS2LF1/WWGGGF1W/WFW1W1GWW/F1GGMS1WC"
MANY_STEPS = "TL1S2WWWS1/GFGW1GWT/F1WF1WF1WS1/.CLL1FS2W/WSLWFFL/F1W1F1WW1LL/WFTM2LG1."
WEDDING = Rules("royal-wedding").for_players(4)

# The rules and the grids of the hardest game found of each kind.
HARDEST = {
    "one 7×7 grid": (
        Rules(["mighty-duel"]),
        "WG1M1L1S1S1W1/WLM3S1W1F1M/W1S1CWWSG2/M2G2SM2G2GF1/WM3S2M3M3L1S1/M3LSMM2M3F/L1S1S2WS1MG1",
    ),
    "one 7×7 grid, larger box": (
        Rules(["mighty-duel", "age-of-giants"]),
        "WF1WL1WWS2/G1LFFM2S1G/WLL1WWG2W/SW1FWWLF1/SGGGCFW/WGLW1GWM3/LLGMGF1W",
    ),
    "one 7×7 grid, no box": (
        Rules(["mighty-duel", "any-dominoes"]),
        NO_BOX,
    ),
    "two 7×7 grids": (
        Rules(["mighty-duel", "age-of-giants"]),
        AMBIGUOUS,
        AMBIGUOUS,
    ),
    "a Royal Wedding, cuts from no box": (WEDDING, *[NO_BOX] * 4),
    "a Royal Wedding, cuts from the box": (WEDDING, *[MANY_HANDS, MANY_STEPS] * 2),
    "five 5×5 grids": (
        Rules(["age-of-giants"]),
        "CLG1FL1/WG2WWW/LLGS1M2/GFGS2M1/MW1SWW",
        "CGMG2W/FGW1LG1/L1WFLW/S2WFW1S/M1WL1FW",
        "W1LF1WC/FFL1M2S/WLWWS/MGWS2W/W1GF1M1W",
        "L1WS2WS1/FFGF1G/WFGLM2/WFWLS/CFL1WM3",
        "GWLFL1/GFGWW/MW1GF1C/M2SW1LW/WWLG1W",
    ),
}


def kingdoms(grids):
    return [parse_kingdom(naive.diagram_of(grid), rules=WEDDING) for grid in grids]


def steps(grids, rules):
    """For several kingdoms, only those that take part in the shared box count."""
    budget = StepBudget(PLENTY)
    hands = [examine(each, rules, budget=budget).hands for each in kingdoms(grids)]
    share([HandIndex(each, rules.box) for each in hands], budget)
    return PLENTY - budget.left if len(grids) == 1 or all(hands) else 0


def mutated(grids, random):
    grids = [dict(grid) for grid in grids]
    one, other = random.choice(grids), random.choice(grids)
    here, there = random.choice(list(one)), random.choice(list(other))
    if random.random() < 0.5:
        one[here], other[there] = other[there], one[here]
    else:
        one[here] = random.choice(SQUARES)
    return grids


def climb(grids, rules, tries, random):
    most = steps(grids, rules)
    for _ in range(tries):
        if (taken := steps(candidate := mutated(grids, random), rules)) >= most:
            grids, most = candidate, taken
    return grids


def measure(title, grids, rules):
    game = Game(tuple(Contestant(str(n), each) for n, each in enumerate(kingdoms(grids))), rules)
    hands = [examine(player.kingdom, rules).hands for player in game.players]
    print(f"{title}, {steps(grids, rules)} steps", end="")
    for label, work in {
        "sharing": lambda: share([HandIndex(each, rules.box) for each in hands]),
        "verdict": lambda: referee(game),
        "with fixes": lambda: judge(game),
    }.items():
        print(f"; {label} {median(seconds(work) for _ in range(5)):.2f} s", end="")
    print(f"; {', '.join(dict.fromkeys(p.code for p in referee(game).all_problems))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=0, help="changes to try on each game")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for title, (rules, *diagrams) in HARDEST.items():
        known = [naive.grid_of(parse_kingdom(diagram, rules=WEDDING)) for diagram in diagrams]
        grids = climb(known, rules, options.tries, Random(options.seed))
        measure(title, grids, rules)
        for grid in grids if grids != known else []:
            print("  " + naive.diagram_of(grid).replace(" ", "").replace("\n", "/"), flush=True)
