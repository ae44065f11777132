"""The terminal reports of `score` and `check`."""

from rich.text import Text

from kdscore.editions.rules import Rules
from kdscore.messages import results
from kdscore.model.result import Result, Standing
from kdscore.model.square import Square
from kdscore.model.text import pluralise
from kdscore.output.boards import board, seams, style_of
from kdscore.output.page import GAP, Block, Page, filled, text, width_of
from kdscore.output.problems import file_name, write_problems

_SUM_WIDTH = len("10 forest × 4 crowns = 40")


def write_score(page: Page, result: Result, *, explain: bool = False) -> None:
    game = result.game
    heading = [" ".join(game.title.split()), game.date, results.rules_in_play(game.rules)]
    if any(heading):
        page.say(" - ".join(filter(None, heading)), "dim")
    _write_boards(page, result)
    page.gap()
    for standing in result.ranked:
        _write_sums(page, standing, game.rules)
    if explain:
        _write_builds(page, result)
    write_problems(page, result, result.all_problems)
    notes = results.notes(result)
    if explain or result.provisional or notes:  # a clean game saves the line, to fit one screen
        page.gap()
    for note in notes:
        page.say(note)
    page.say(results.legality(result), "yellow" if result.provisional else "green")
    page.say(results.outcome(result), "bold")


def write_check(page: Page, result: Result, *, explain: bool = False) -> None:
    if explain:
        _write_builds(page, result)
    write_problems(page, result, result.all_problems)
    page.gap()
    if not result.legal:
        verdict, colour = "not legal", "red"
    elif result.provisional:
        verdict, colour = "legal, but in doubt", "yellow"
    else:
        verdict, colour = "legal", "green"
    details = pluralise(len(result.players), "kingdom")
    if result.provisional:
        details += f", {pluralise(len(result.all_problems), 'problem')}"
    files = ", ".join(map(file_name, result.game.files))
    page.say(text(f"{files}: ") + text(verdict, f"bold {colour}") + text(f" ({details})"))
    for note in results.notes(result):
        page.say(note, indent=2)


def _write_boards(page: Page, result: Result) -> None:
    rules = result.game.rules
    boards = [board(standing.kingdom) for standing in result.players]
    narrowest = max(len("11 of 12 dominoes"), *map(width_of, boards))
    across = min(len(boards), page.how_many_fit(narrowest))
    width = max(narrowest, (page.width + GAP) // across - GAP)
    height = max(map(len, boards)) if across == len(boards) else 0
    cards = []
    for standing, drawn in zip(result.players, boards, strict=True):
        name = page.wrapped(text(standing.name, "bold"), min(width, 30))
        if len(name) > 1:  # the standings below have it in full
            name[0].truncate(width - 3)
            name[0].append("...")
        padding = [Text()] * (height - len(drawn))
        cards.append([name[0], *drawn, *padding, *_totals(standing, rules, width)])
    page.side_by_side(cards, min(width, narrowest + 3))


def _totals(standing: Standing, rules: Rules, width: int) -> Block:
    """On one line if there is room, and else broken at the commas."""
    *parts, last = results.totals(standing.kingdom, rules)
    return [text(line) for line in filled([*(f"{part}," for part in parts), last], width)]


def _write_sums(page: Page, standing: Standing, rules: Rules) -> None:
    score = standing.score
    page.say(
        text(f"{results.ordinal(standing.rank)} {standing.name}", "bold")
        + text(f": {results.addition(score)}")
        + text(pluralise(score.total, "point"), "bold")
        + text("" if standing.verdict.legal else " (not legal as typed)", "red")
    )
    sums = []
    for territory in score.territories:
        if territory.crowns:
            sums.append(text(results.territory_sum(territory, rules)))
            sums[-1].highlight_words([territory.terrain], style_of(Square(territory.terrain)))
    if not sums:
        sums.append(text("no crowns = 0"))
    sums += map(text, results.item_sums(score))
    page.side_by_side([[each] for each in sums], _SUM_WIDTH, indent=1)


def _write_builds(page: Page, result: Result) -> None:
    for standing in result.players:
        if steps := standing.verdict.build:
            page.gap()
            order = (
                "an order in which they can be" if result.game.draft is None else "how they were"
            )
            page.say(f"{standing.name}'s dominoes, and {order} laid", "bold")
            page.side_by_side([seams(standing.kingdom, steps, in_order=o) for o in (False, True)])
            page.side_by_side(
                [
                    [text(f"{turn:2}. {results.domino_name(step.tile)}")]
                    for turn, step in enumerate(steps, 1)
                ]
            )
