"""The terminal reports of `score`, which is written for a family, and of `check`."""

from rich.text import Text

from kdscore.editions.rules import Rules
from kdscore.language import tr, tr_later
from kdscore.messages import plain_problems, results
from kdscore.messages.problems import doubt_stakes
from kdscore.messages.terms import labelled, ordinal, points, titled
from kdscore.model.facts import Unsure
from kdscore.model.geometry import Cell
from kdscore.model.problem import Note, Topic
from kdscore.model.score import Score
from kdscore.model.square import Square, Terrain
from kdscore.model.text import pluralise, shortened
from kdscore.output.boards import board, seams, style_of
from kdscore.output.page import GAP, Lines, Page, filled, in_columns, text, width_of
from kdscore.output.problems import FIXES_SHOWN, file_name, write_problems
from kdscore.referee.result import GameResult, Standing

_SUM_WIDTH = len("10 forest × 4 crowns = 40")
_TOTALS_WIDTH = len("11 of 12 dominoes")
# The most lines of standings that fit a 24-line screen together with the verdict and a prompt.
_LAST_SCREEN = 19


def write_score(
    page: Page, result: GameResult, *, explain: bool = False, with_advice: bool = True
) -> None:
    """Write the report of `score`: the boards, their problems, the standings and the winner.

    `explain` adds an order of laying for each legal kingdom. The editor turns `with_advice` off,
    because it has its own way to settle a problem.
    """
    game = result.game
    heading = [" ".join(game.title.split()), game.date, results.rules_in_play(game.rules)]
    if any(heading):
        page.say(" - ".join(filter(None, heading)), "dim")
    _write_boards(page, result)
    if explain:
        _write_builds(page, result)
    _write_what_is_wrong(page, result, with_advice=with_advice)
    page.gap()
    for note in results.notes(result):
        page.say(note)
    if with_advice and Note(Topic.TIE_BY_HAND) in result.notes:
        advice = tr_later(
            "To do so, add a line such as 'Winner: {player}' to the file. If they are equal, "
            "write 'Winner: {players}'."
        )
        tied = result.tied_by_hand
        page.say(tr(advice, player=tied[0], players=", ".join(tied)), indent=2)
    page.gap()
    _write_standings(page, result)
    for sentence in results.other_ties(result):
        page.say(sentence)
    page.say(results.legality(result), "yellow" if result.provisional else "green")
    page.say(results.outcome(result), "bold")


def write_check(page: Page, result: GameResult, *, explain: bool = False) -> None:
    """Write the report of `check`: each problem with its place, and a verdict on the whole game.

    `explain` adds an order of laying for each legal kingdom.
    """
    if explain:
        _write_builds(page, result)
    write_problems(page, result, result.all_problems)
    page.gap()
    if not result.legal:
        verdict = text("not legal", "bold red")
    elif result.provisional:
        verdict = text("legal, but in doubt", "bold yellow")
    else:
        verdict = text("legal", "bold green")
    by_hand = sum(standing.score.by_hand for standing in result.players)
    details = pluralise(len(result.players) - by_hand, "kingdom")
    if result.legal and by_hand < len(result.players):
        details += " that can be built by the rules"
    if result.one_box and len(result.players) > 1:
        details += ", all from one box"
    if by_hand:
        details += f", {by_hand} counted by hand"
    if result.all_problems:
        details += f", {pluralise(len(result.all_problems), 'problem')}"
    files = ", ".join(map(file_name, result.game.files)) or "<grid>"
    page.say(text(f"{files}: ") + verdict + text(f" ({details})"))
    for note in results.notes(result):
        page.say(note, indent=2)


def _write_what_is_wrong(page: Page, result: GameResult, *, with_advice: bool) -> None:
    """Write each problem in everyday words, with any advice, and without repeating a sentence."""
    said: set[str] = set()
    for problem in result.problems_to_tell:
        headline = plain_problems.what_is_wrong(problem, result.game.rules)
        if headline in said:
            continue
        page.gap()
        colour = "red" if problem.is_error else "yellow"
        page.say(headline, "bold" if problem.settled else f"bold {colour}")
        stakes = doubt_stakes(problem.facts) if isinstance(problem.facts, Unsure) else ""
        if with_advice and stakes and not problem.asks_for_a_retake:
            page.say(stakes, indent=2)
        advice = []
        if with_advice or problem.settled:
            advice = list(plain_problems.what_to_do(problem, result, FIXES_SHOWN))
        for words in advice:
            if words not in said:
                page.say_lines(words, indent=2)
        said.update([headline, *advice])


def _cells_to_check(standing: Standing, result: GameResult) -> set[Cell]:
    """Return the cells to mark on a player's board.

    They are those taken off, those at fault, and those of the likely fixes where no square can be
    blamed.
    """
    cells = set(standing.removed)
    for problem in result.all_problems:
        cells |= problem.cells_to_check(standing.name)
    return cells


def _write_boards(page: Page, result: GameResult) -> None:
    """Draw the kingdoms side by side, each with its name above it and its totals below."""
    players = [standing for standing in result.players if not standing.score.by_hand]
    if not players:
        return
    boards = []
    for standing in players:
        marked = _cells_to_check(standing, result)
        compared = result.tie_breaking_cells(standing)
        boards.append(board(standing.kingdom, marked, compared=compared, room=page.width))
    widths = [max(_TOTALS_WIDTH, width_of(drawn)) for drawn in boards]
    spare = page.width + GAP - sum(width + GAP for width in widths)
    height = max(map(len, boards))
    cards = []
    for standing, drawn, width in zip(players, boards, widths, strict=True):
        room = width + min(max(spare, 0) // len(players), 12)
        name = text(standing.name, "bold")
        if name.cell_len > room:  # the standings below give the name in full
            name.truncate(room - 7)
            # The end is kept, because it may be a number that tells two names apart.
            name.append(text(f"...{standing.name[-2:]}", "bold"))
        padding = [Text()] * (height - len(drawn) if spare >= 0 else 0)
        cards.append([name, *drawn, *padding, *_totals(standing, result.game.rules, room)])
    if spare < 0:
        page.side_by_side(cards)
    else:
        air = min(spare // len(cards), 3)
        columns = [max(width_of(c), w + air) for c, w in zip(cards, widths, strict=True)]
        page.draw(in_columns(cards, columns))


def _totals(standing: Standing, rules: Rules, width: int) -> Lines:
    """Return a kingdom's counts of crowns and dominoes, broken at commas to fit the width."""
    *parts, last = results.totals(standing.kingdom, rules)
    return filled([*(text(f"{part},") for part in parts), text(last)], width)


def _write_standings(page: Page, result: GameResult) -> None:
    """Write each player's rank and sums, the best first.

    A table follows if the game has several scorers, or else a one-line summary if the standings are
    too long for a screen.
    """
    rules = result.game.rules
    start = len(page.lines)
    width = _SUM_WIDTH  # the same for all players, so that their columns line up
    for standing in result.players:
        for territory in standing.score.territories:
            if territory.crowns:
                width = max(width, len(results.territory_sum(territory, rules)))
    for standing in result.ranked:
        _write_sums(page, standing, rules, width)
    if len(rules.scorers) > 1:
        page.gap()
        _write_score_pad(page, result)
    elif len(page.lines) - start > _LAST_SCREEN:
        page.gap()
        places = (f"{ordinal(each.rank)} {each.name} {each.score.total}" for each in result.ranked)
        page.say(", ".join(places), "bold")


def _write_sums(page: Page, standing: Standing, rules: Rules, width: int) -> None:
    """Write a player's rank and total, and below them every sum that earned points.

    The sums are set in columns of `width`.
    """
    score = standing.score
    heading = text(f"{ordinal(standing.rank)} {standing.name}", "bold")
    heading += text(labelled("", results.addition(score)))
    heading += text(points(score.total), "bold")
    if standing.is_shown_illegal:
        heading += text(f" {tr('(not legal)')}", "red")
    if standing.removed:
        heading += text(f" {tr('(without the marked squares)')}")
    page.say(heading)
    if lines := sums_of(standing, rules):
        blocks = [page.wrapped(line, page.width - 1) for line in lines]
        page.side_by_side(blocks, min(width, page.width - 1), indent=1)


def sums_of(standing: Standing, rules: Rules) -> Lines:
    """Return one line for each of a player's territories and other items that earned points."""
    sums = []
    for territory in standing.score.territories:
        if territory.crowns:
            sums.append(text(results.territory_sum(territory, rules)))
            sums[-1].highlight_regex(r"(?<= )\D+(?= ×)", style_of(Square(territory.terrain)))
    return [*sums, *map(text, results.item_sums(standing.score))]


def _write_score_pad(page: Page, result: GameResult) -> None:
    """Write a table with a row for each source of points and a column for each player.

    If the page is too narrow, the players are divided among several tables.
    """
    players = result.ranked
    scores = [standing.score for standing in players]
    earned = {}
    for terrain in result.game.rules.terrains:
        earned[titled(tr(terrain))] = [_points_from(terrain, score) for score in scores]
    titles = {source.name: tr(source.title) for score in scores for source in score.sources}
    earned |= {title: [s.bonuses.get(name, 0) for s in scores] for name, title in titles.items()}
    rows = {label: [str(each or "-") for each in row] for label, row in earned.items() if any(row)}
    rows[tr("Total")] = [str(score.total) for score in scores]
    rows[tr("Place")] = [ordinal(standing.rank) for standing in players]
    start = 0
    while start < len(players):
        for end in range(len(players), start, -1):
            names = [shortened(standing.name, 10) for standing in players[start:end]]
            if page.table(["", *names], ([label, *row[start:end]] for label, row in rows.items())):
                break
        start = end
        page.gap()


def _points_from(terrain: Terrain, score: Score) -> int:
    return sum(each.points for each in score.territories if each.terrain == terrain)


def _write_builds(page: Page, result: GameResult) -> None:
    """Draw each legal kingdom's dominoes, and an order in which they can be or were laid."""
    heading = tr_later("{player}'s dominoes, and an order in which they can be laid")
    if result.game.draft is not None:
        heading = tr_later("{player}'s dominoes, and how they were laid")
    for standing in result.players:
        if steps := standing.verdict.build:
            page.gap()
            page.say(tr(heading, player=standing.name), "bold")
            dominoes = seams(standing.kingdom, steps, in_order=False)
            turns = seams(standing.kingdom, steps, in_order=True)
            page.side_by_side([dominoes, turns])
            names = (results.domino_name(step.tile) for step in steps)
            page.side_by_side([[text(f"{turn:2}. {name}")] for turn, name in enumerate(names, 1)])
