"""The list of rules, each with a line on what it means."""

from collections.abc import Callable, Sequence
from functools import partial

from kdscore.editions.rules import EDITIONS, LARGE_FRAME, QUESTS, SMALL_FRAME, TIEBREAKS
from kdscore.editor.dialogs import Action, Menu, Option
from kdscore.editor.session import Session
from kdscore.formats.contents import RuleOptions
from kdscore.messages.plain_problems import CHOICES
from kdscore.model.edition import Edition, Kind
from kdscore.model.text import plural


class RulesMenu:
    """Each choice changes the rules at once, and shows the same list again."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def main(self, index: int = 0) -> Menu:
        options, rules = self.session.state.options, self.session.rules
        nouns = rules.game.nouns
        with_crowns = "crowns" in TIEBREAKS[rules.tiebreak]
        other_tiebreak = next(name for name in TIEBREAKS if name != rules.tiebreak)
        then = f", then the most {plural(nouns.crown)}" if with_crowns else ""
        misplays = [None, *CHOICES]
        choice = CHOICES.get(options.misplays or "", "ask when there is one")
        next_choice = misplays[(misplays.index(options.misplays) + 1) % len(misplays)]
        rows: list[tuple[str, Action]] = [
            *(self._switch(edition) for edition in EDITIONS.values() if edition.is_plain),
            (
                f"Ties: the largest {nouns.territory}{then}, and then shared.",
                partial(self._set, options._replace(tiebreak=other_tiebreak)),
            ),
            (
                f"A misplaced domino: {choice}.",
                partial(self._set, options._replace(misplays=next_choice)),
            ),
        ]
        if len(rules.frame_sizes) > 1:
            size = self.session.state.size
            other = SMALL_FRAME + LARGE_FRAME - size
            label = f"Frame: {size}×{size}. It depends on how many play."
            rows.append((label, partial(self.session.set_options, options, other)))
        menu = self._menu("Rules", rows, self.main, index)
        if any(edition.quests for edition in rules.editions):
            menu.options.append(Option(f"Quests: {len(rules.quests)} chosen...", self.quests))
        menu.options.append(Option("Other games...", self.other_games))
        return menu

    def other_games(self, index: int = 0) -> Menu:
        rows = [self._switch(edition) for edition in EDITIONS.values() if not edition.is_plain]
        return self._menu("Other games", rows, self.other_games, index)

    def quests(self, index: int = 0) -> Menu:
        options = self.session.state.options
        rows = [
            (
                f"[{'x' if name in options.quests else ' '}] {quest.title}: {quest.summary}",
                partial(self._set, options._replace(quests=_toggled(options.quests, name))),
            )
            for name, quest in QUESTS.items()
        ]
        return self._menu("Quests", rows, self.quests, index)

    def _switch(self, edition: Edition) -> tuple[str, Action]:
        options, rules = self.session.state.options, self.session.rules
        is_on = edition.name in rules.variants
        variants = [name for name in options.variants if name != edition.name]
        if not is_on:  # one game replaces another
            rivals = edition.kind is Kind.GAME
            variants = [n for n in variants if not (rivals and EDITIONS[n].kind is Kind.GAME)]
            variants.append(edition.name)
        changed = options._replace(
            variants=tuple(variants), quests=() if is_on and edition.quests else options.quests
        )
        title = dict(rules.game.bonus_titles).get(edition.name, edition.title)
        return f"[{'x' if is_on else ' '}] {title}: {edition.summary}", partial(self._set, changed)

    def _set(self, options: RuleOptions) -> None:
        self.session.set_options(options)

    @staticmethod
    def _menu(
        title: str, rows: Sequence[tuple[str, Action]], again: Callable[[int], Menu], index: int
    ) -> Menu:
        def choose(action: Action, index: int) -> Menu:
            action()
            return again(index)

        options = [
            Option(label, partial(choose, action, n)) for n, (label, action) in enumerate(rows)
        ]
        return Menu(title, options, index=min(index, len(options) - 1))


def _toggled(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name) if name in names else (*names, name)
