"""The terminal reports of `place` and `best`."""

from collections.abc import Sequence

from kdscore.model.answers import Hindsight, Placement, Ruling
from kdscore.model.geometry import Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Result
from kdscore.model.words import counted
from kdscore.writers.boards import board
from kdscore.writers.page import Block, Page, text
from kdscore.writers.problems import write_problems
from kdscore.writers.sentences import named


def write_ruling(page: Page, ruling: Ruling, result: Result) -> None:
    standing, domino = ruling.standing, named(ruling.domino)
    if ruling.placements:
        page.side_by_side([_placed(ruling, placement) for placement in ruling.placements])
    else:
        page.draw(board(standing.kingdom))
    write_problems(page, result, standing.verdict.problems, game_over=False)
    page.gap()
    if ruling.placements:
        places, best = counted(len(ruling.placements), "legal place"), ruling.placements[0].score
        page.say(f"{standing.name} must place {domino}: it has {places}.", "bold")
        page.say(f"The score is {standing.score.total} now, and at best {best} afterwards.")
    else:
        page.say(f"{standing.name}'s {domino} must be discarded.", "bold")
        page.say(ruling.why_not)


def _placed(ruling: Ruling, placement: Placement) -> Block:
    halves = dict(zip(placement.cells, ruling.domino.halves, strict=True))
    squares = ruling.standing.kingdom.squares | halves
    frame = Frame.around(squares)
    marked = [frame.locate(cell) for cell in placement.cells]
    return [text(counted(placement.score, "point"), "bold"), *board(Kingdom.of(squares), marked)]


def write_hindsight(page: Page, players: Sequence[Hindsight], result: Result | None) -> None:
    for player in players:
        _write_best(page, player)
        if player.remark:
            page.say(player.remark, "yellow")
        page.gap()
    page.say("These are territory points: bonuses are left out.", "dim")
    if result and any(standing.kingdom.giants for standing in result.players):
        page.say("Crowns count as printed, without the giants.", "dim")
    if result and result.game.draft is None:
        page.say(
            "A grid does not show its discards, so they are not used. Nor does it show its "
            "seams: another cut may give other dominoes.",
            "dim",
        )


def _write_best(page: Page, player: Hindsight) -> None:
    if not (best := player.best):
        page.say(player.name, "bold")
        return
    reach = f"found {best.points}, at most {best.upper_bound}"
    boards = [[text("Best" if best.proven else "Best found"), *board(best.kingdom)]]
    if player.played:
        points = player.played.territory_points()
        figures = f"{points} of a possible {best.points}" if best.proven else f"{points}; {reach}"
        page.say(f"{player.name}: {figures}", "bold")
        boards.insert(0, [text("Played"), *board(player.played)])
    else:
        page.say(
            f"The best kingdom: {counted(best.points, 'point') if best.proven else reach}", "bold"
        )
    page.side_by_side(boards, width=17)
    for label, dominoes in ("Dominoes", player.dominoes), ("Left out", best.left_out):
        if dominoes:
            in_order = sorted(dominoes, key=lambda domino: (domino.number or "").zfill(2))
            page.say(f"{label}: {', '.join(named(each).replace(' ', '') for each in in_order)}")
    if not best.proven:
        page.say("The search stopped before it had a proof. --seconds gives it longer.")
