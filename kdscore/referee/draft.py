"""The rules of picking dominoes, checked against a move-by-move record."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdscore.model.box import Domino
from kdscore.model.game import Line, Pick
from kdscore.model.problem import Code, Problem
from kdscore.model.rules import Rules
from kdscore.model.words import counted, listed

LINE_SIZE = 4


def in_turn(line: Line) -> list[Pick]:
    """The picked dominoes in ascending order: so they are laid, and so the kings pick next."""
    picked = [pick for pick in line.picks if pick.player]
    return sorted(picked, key=lambda pick: int(pick.domino.number or 0))


def draft_problems(draft: Sequence[Line], names: Sequence[str], rules: Rules) -> list[Problem]:
    kings = 2 if len(names) == 2 else 1
    problems = [*_repeats(draft)]
    size = _line_size(draft, len(names))
    before: Line | None = None
    for number, line in enumerate(draft, 1):
        if fault := _line_fault(line, names, kings, size):
            hint = f"Each line has {size} dominoes, and each player picks {kings}."
            message = f"Line {number} of the draft {fault}"
            problems.append(Problem(Code.BAD_LINE, message, hint, place=line.place))
        elif before:
            problems.extend(_out_of_turn(before, line, number))
        # Nobody can tell whose turn follows a bad line.
        before = None if fault else line
    if len(draft) > (most := rules.dominoes_each // kings):
        message = f"The draft has {len(draft)} lines, but this game has only {most}"
        duel = kings == 2 and "mighty-duel" not in rules.variants
        hint = "If this is a Mighty Duel, add --mighty-duel." if duel else "Remove the extra ones."
        problems.append(Problem(Code.BAD_LINE, message, hint, place=draft[most].place))
    return sorted(problems, key=lambda problem: problem.place.line or 0)


def _line_size(draft: Sequence[Line], players: int) -> int:
    """Three players may deal lines of three instead, but must then keep to that."""
    sizes = Counter(len(line.picks) for line in draft if len(line.picks) in (3, LINE_SIZE))
    return sizes.most_common(1)[0][0] if players == 3 and sizes else LINE_SIZE


def _line_fault(line: Line, names: Sequence[str], kings: int, size: int) -> str | None:
    if len(line.picks) != size:
        return f"has {counted(len(line.picks), 'domino', 'dominoes')}"
    picks = Counter(pick.player for pick in line.picks)
    wrong = [f"{counted(picks[name], 'pick')} by {name}" for name in names if picks[name] != kings]
    return f"has {listed(wrong)}" if wrong else None


def _out_of_turn(before: Line, line: Line, number: int) -> Iterator[Problem]:
    due = in_turn(before)
    for held, pick in zip(due, (pick for pick in line.picks if pick.player), strict=True):
        if held.player != pick.player:
            message = f"{pick.player} picked out of turn in line {number} of the draft"
            order = listed(f"{each.player} ({each.domino.number})" for each in due)
            hint = f"The dominoes of the line before set the order: {order}."
            yield Problem(Code.DRAFT_ORDER, message, hint, place=pick.place)
            return


def _repeats(draft: Sequence[Line]) -> Iterator[Problem]:
    first_seen: dict[Domino, int] = {}
    for number, line in enumerate(draft, 1):
        for pick in line.picks:
            if pick.domino in first_seen:
                message = f"Domino {pick.domino.number} is used again in line {number} of the draft"
                hint = f"It was dealt in line {first_seen[pick.domino]}. Check both numbers."
                yield Problem(Code.REPEATED_DOMINO, message, hint, place=pick.place)
            first_seen.setdefault(pick.domino, number)
