"""For each problem, the likely corrections and "the table is as typed", to choose from."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from kdscore.editor.dialogs import Action, Menu, Option
from kdscore.editor.session import Session
from kdscore.formats.contents import RuleOptions
from kdscore.messages import plain_problems
from kdscore.messages.problems import doubt_stakes, new_winner
from kdscore.model import facts
from kdscore.model.geometry import Cell
from kdscore.model.problem import Code, Problem

Preview = tuple[int, tuple[Cell, ...]]


class Settling:
    """Goes through the open problems. `go_to` shows a board with the cursor on a cell."""

    def __init__(self, session: Session, go_to: Callable[[int, Cell], None]) -> None:
        self.session, self.go_to = session, go_to

    def menu(self, skip: int = 0) -> Menu | None:
        """The choices for the first open problem after those skipped, if there is one."""
        result = self.session.result()
        problems = result.open_problems
        if skip >= len(problems):
            return None
        problem, rules = problems[skip], result.game.rules
        here = self._preview(problem)
        options = []
        for fix in problem.fixes:
            index = self.session.index_of(fix.player)
            stakes = new_winner(fix) if self.session.state.finished else ""
            label = f"{plain_problems.fix_question(fix, rules)} {stakes}".strip()
            action = partial(self.session.paint, fix.changes, index)
            options.append(
                Option(label, self._then(action, skip), preview=(index, (*fix.changes,)))
            )
        if isinstance(problem.cause, facts.ForgottenRule):
            action = partial(self._add, RuleOptions((problem.cause.rule,)))
            option = Option(
                plain_problems.likely_cause(problem), self._then(action, skip), preview=here
            )
            options.insert(0 if problem.cause_comes_first else len(options), option)
        settlements = [
            Option(label, self._then(act, skip), preview=here)
            for label, act in self._as_typed(problem)
        ]
        # A photo's own reading is the likeliest.
        options = (
            settlements + options if problem.code == Code.UNSURE_SQUARE else options + settlements
        )
        if here:
            correct = partial(self.go_to, here[0], here[1][0] if here[1] else (1, 1))
            options.append(Option("Let me correct it on the board", correct, preview=here))
        leave = (
            "Decide later" if settlements else "The table is as typed: leave the result provisional"
        )
        options.append(Option(leave, partial(self.menu, skip + 1), preview=here))
        count = f" (problem {skip + 1} of {len(problems)})" if len(problems) > 1 else ""
        return Menu(
            plain_problems.what_is_wrong(problem, rules) + count,
            options,
            list(self._notes(problem)),
        )

    def _notes(self, problem: Problem) -> Iterator[str]:
        is_over = self.session.state.finished  # before that, nothing is known about the winner
        if problem.cause and not isinstance(problem.cause, facts.ForgottenRule):
            yield plain_problems.likely_cause(problem)
        if problem.code == Code.NO_CONNECTION:
            stakes = plain_problems.misplay_stakes(self.session.result())
            yield f"If the table is as typed, this is a misplay. {stakes if is_over else ''}"
        elif isinstance(problem.facts, facts.Unsure) and is_over:
            yield doubt_stakes(problem.facts)
        if problem.fixes:
            yield "These are guesses: look at the table, and choose one only if it is true."

    def _preview(self, problem: Problem) -> Preview | None:
        if isinstance(problem.cause, facts.HiddenMisplay):
            return self.session.index_of(problem.cause.player), problem.cause.cells
        return (self.session.index_of(problem.player), problem.cells) if problem.player else None

    def _then(self, action: Action, skip: int) -> Action:
        def act() -> Menu | None:
            action()
            return self.menu(skip)

        return act

    def _as_typed(self, problem: Problem) -> Iterator[tuple[str, Action]]:
        as_typed = "The table is as typed"
        for choice in plain_problems.choices_for(problem):
            yield (
                f"{as_typed}: {plain_problems.CHOICES[choice]}",
                partial(self._add, RuleOptions(misplays=choice)),
            )
        if problem.code in (Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.BOX_UNPROVEN):
            yield (
                f"{as_typed}: do not check the box",
                partial(self._add, RuleOptions(("any-dominoes",))),
            )
        if problem.code == Code.UNSURE_SQUARE:
            yield "The table is as shown", partial(self._confirm, problem)
        if isinstance(award := problem.facts, facts.AwardInDoubt):
            for name in award.leaders:
                yield f"{name} has {award.title}", partial(self._give, award, name)
            if not award.leaders:
                yield f"Nobody has {award.title}", partial(self._give, award, None)

    def _add(self, more: RuleOptions) -> None:
        self.session.set_options(self.session.state.options.plus(more))

    def _confirm(self, problem: Problem) -> None:
        index = self.session.index_of(problem.player or "")
        doubts = tuple(
            d for d in self.session.state.players[index].doubts if d.cells != problem.cells
        )
        self.session.change(players=self.session.with_player(index, doubts=doubts))

    def _give(self, doubt: facts.AwardInDoubt, holder: str | None) -> None:
        award = {doubt.name}
        players = (
            replace(
                each, claims=each.claims | award if each.name == holder else each.claims - award
            )
            for each in self.session.state.players
        )
        self.session.change(players=tuple(players))
