"""Misplaced dominoes in words: their explanations, who would win, and how to settle them."""

from collections.abc import Iterator, Sequence

from kdscore.formats.yaml.writer import taken_off_line
from kdscore.language import tr, tr_count
from kdscore.messages.problems import would_win
from kdscore.messages.terms import listed, points, rows_of
from kdscore.model.geometry import Cell
from kdscore.model.problem import Problem
from kdscore.referee.outcomes import Explanation, Outcome, have_the_same_winners
from kdscore.referee.result import GameResult


def ruling(choice: str) -> str:
    """Return the sentence that says what the table chose to do about a misplay."""
    if choice == "stand":
        return tr("The table chose to score it as it lies.")
    return tr("The table chose to take off what was misplaced.")


def dominoes_in(player: str, cells: Sequence[Cell]) -> str:
    """Return a phrase for the dominoes on these cells, such as `Green's domino in row 1`."""
    return tr_count(
        "{player}'s domino in {rows}",
        "{player}'s {count} dominoes in {rows}",
        max(len(cells) // 2, 1),
        player=player,
        rows=rows_of(cells),
    )


def dominoes_of(explanation: Explanation, result: GameResult) -> str:
    """Return a phrase for the dominoes that an explanation takes off, except any already off."""
    return listed(dominoes_in(*each) for each in result.still_to_come_off(explanation))


def how_it_would_end(outcome: Outcome) -> str:
    """Return a clause such as `Blue would win, 29 to 24`, to follow "then" or a condition.

    The outcome must have at least two players.
    """
    first, second, *_ = sorted(outcome.totals, reverse=True)
    if len(outcome.winners) > 1:
        players = listed(outcome.winners)
        return tr("{players} would be level at {points}", players=players, points=points(first))
    (player,) = outcome.winners
    if first == second:
        return tr("{player} would win the tie at {points}", player=player, points=points(first))
    return tr("{player} would win, {first} to {second}", player=player, first=first, second=second)


def explanation_stakes(explanation: Explanation) -> str:
    """Return a sentence on who would win with these dominoes off, or "" for a single player."""
    if len(explanation.outcome.totals) == 1:
        return ""
    return tr("Then {outcome}.", outcome=how_it_would_end(explanation.outcome))


def misplay_stakes(result: GameResult) -> str:
    """Return a sentence on whether the table's choice about misplays changes the winner.

    Return "" if that is not known, or if there is no misplay or only one player.
    """
    if len(result.players) == 1 or not result.explanations:
        return ""
    if not result.misplays_change_winner:
        return tr("The choice does not change the winner.") if result.has_every_explanation else ""
    stand = would_win(result.winners_as_it_lies)
    if not have_the_same_winners(result.explanations):
        return tr("The choice changes the winner: {stand} as it lies.", stand=stand)
    return tr(
        "The choice changes the winner: {stand} as it lies, and {remove} without it.",
        stand=stand,
        remove=would_win(result.explanations[0].outcome.winners),
    )


def how_to_settle(problem: Problem, result: GameResult) -> Iterator[str]:
    """Yield paragraphs on the options that settle a misplay, and on its possible explanations.

    The explanations are left out if the marked squares show the only one, and for a record. Each
    `taken-off` has a line of its own, so that it can be copied.
    """
    explanations = result.explanations_for(problem)
    all_agree = have_the_same_winners(result.explanations)
    can_remove = bool(explanations) and all_agree and result.has_every_explanation
    if can_remove:
        options = tr(
            "If the table is as shown, add --misplays stand to score it as it lies or --misplays "
            "remove to take it off before scoring."
        )
    else:
        options = tr("If the table is as shown, add --misplays stand to score it as it lies.")
    yield f"{options} {misplay_stakes(result)}".strip()
    is_marked = len(explanations) == 1 and problem.cells in explanations[0].cells
    if not explanations or (can_remove and is_marked) or result.game.draft is not None:
        return
    if not all_agree:
        yield tr("--misplays remove cannot settle it, because it matters which domino comes off.")
    yield tr(
        "To say which it was, run kdscore enter on the file. Or, in a YAML file, put the grid "
        "under 'kingdom: |' and copy one of these lines below it, indented as far as 'kingdom':"
    )
    for explanation in explanations:
        parts = result.still_to_come_off(explanation)
        lines = [f"- {dominoes_of(explanation, result)}. {explanation_stakes(explanation)}".strip()]
        for name, cells in parts:
            whose = f"  # {name}" if len(parts) > 1 else ""
            lines.append(f"  {taken_off_line(cells)}{whose}")
        yield "\n".join(lines)
