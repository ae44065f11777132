"""The terminal reports of `place`, `best` and `dynasty`."""

from collections.abc import Sequence

from kdscore.editions.rules import Rules
from kdscore.language import tr, tr_later
from kdscore.messages import answers
from kdscore.messages.results import domino_name
from kdscore.messages.season import dynasty_outcome, dynasty_warnings
from kdscore.messages.terms import counted, ordinal
from kdscore.model.geometry import Frame
from kdscore.model.text import pluralise
from kdscore.output.boards import board
from kdscore.output.page import Lines, Page, text
from kdscore.output.problems import write_problems
from kdscore.referee.answers import BestComparison, Dynasty, DynastyRow, Placement, PlacementOptions
from kdscore.referee.result import GameResult


def write_placements(page: Page, options: PlacementOptions, result: GameResult) -> None:
    """Write a board for every legal place of a domino, and say whether it must be placed."""
    standing = options.standing
    if options.placements:
        page.side_by_side([_board_after(options, placement) for placement in options.placements])
    else:
        page.draw(board(standing.kingdom))
    write_problems(page, result, standing.verdict.problems, game_over=False)
    page.gap()
    for warning in answers.placement_warnings(options):
        page.warn(warning)
    verdict, details = answers.placement_verdict(options, result.game.rules)
    page.say(verdict, "bold")
    page.say(details)


def _board_after(options: PlacementOptions, placement: Placement) -> Lines:
    """Return the score and the board after one placement, with the new domino marked."""
    frame = Frame.around([*options.standing.kingdom.squares, *placement.cells])
    marked = [frame.locate(cell) for cell in placement.cells]
    return [text(pluralise(placement.score, "point"), "bold"), *board(placement.kingdom, marked)]


def write_best(
    page: Page, found: Sequence[BestComparison], rules: Rules, result: GameResult | None
) -> None:
    """Write each kingdom as played beside the best that its dominoes allowed, with footnotes."""
    for comparison in found:
        page.say(answers.best_headline(comparison), "bold")
        _write_best_boards(page, comparison)
        if remark := answers.best_remark(comparison, rules):
            page.say(remark, "yellow")
        page.gap()
    for footnote in answers.best_footnotes(rules, result):
        page.say(footnote, "dim")


def _write_best_boards(page: Page, comparison: BestComparison) -> None:
    """Write the played and the best board side by side, and list the dominoes.

    Nothing is written if there is no best kingdom.
    """
    best = comparison.best
    if not best:
        return
    boards = [[text("Best" if best.proven else "Best found"), *board(best.kingdom)]]
    if played := comparison.played:
        boards.insert(0, [text("Played"), *board(played)])
    page.side_by_side(boards, width=17)
    for label, dominoes in ("Dominoes", comparison.dominoes), ("Left out", best.left_out):
        if dominoes:
            in_order = sorted(dominoes, key=lambda domino: (domino.number or "").zfill(2))
            names = (domino_name(each).replace(" ", "") for each in in_order)
            page.say(f"{label}: {', '.join(names)}")
    if not best.proven:
        page.say(answers.BEST_UNPROVEN)


def write_dynasty(page: Page, dynasty: Dynasty) -> None:
    """Write a dynasty's scores, warnings and winner.

    The scores are a table of the games, or a sum for each player if no table fits.
    """
    rows = sorted(dynasty.rows, key=lambda row: row.rank)
    for game in tr_later("Game {number}"), tr_later("G{number}"):
        games = [tr(game, number=number) for number in range(1, len(dynasty.games) + 1)]
        if page.table(["", *games, tr("Total"), tr("Wins")], [*map(_dynasty_cells, rows)]):
            break
    else:
        for row in rows:
            scores = " + ".join(str(score) for score in row.scores if score is not None)
            sums = f": {scores} = {row.total}, {counted(row.wins, 'win')}"
            page.say(text(f"{ordinal(row.rank)} {row.name}", "bold") + text(sums))
    page.gap()
    for warning in dynasty_warnings(dynasty):
        page.warn(warning)
    page.say(dynasty_outcome(dynasty), "bold")


def _dynasty_cells(row: DynastyRow) -> list[str]:
    """Return a player's row of the dynasty table: rank and name, each score, total and wins."""
    scores = ["-" if score is None else str(score) for score in row.scores]
    return [f"{ordinal(row.rank)} {row.name}", *scores, str(row.total), str(row.wins)]
