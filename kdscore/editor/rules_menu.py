"""The menu of rules, each with a line on what it means."""

from collections.abc import Callable, Iterable
from functools import partial

from kdscore.editor.dialogs import Dialog, Option
from kdscore.entry import rules, switches
from kdscore.entry.entry import Entry
from kdscore.entry.switches import Switch
from kdscore.formats.contents import GameFile
from kdscore.language import tr

Switches = Callable[[GameFile], Iterable[Switch]]


def rules_menu(
    entry: Entry, title: str = "", offered: Switches = switches.plain_rules, index: int = 0
) -> Dialog:
    """Return the dialog that lists the `offered` rule switches, with option `index` highlighted.

    Each choice changes the rules at once, and shows the same list again.
    """

    def choose(index: int, switch: Switch) -> Dialog:
        """Apply the chosen switch to the rules, and return the same menu with it highlighted."""
        entry.apply(rules.set_options, switch.options)
        return rules_menu(entry, title, offered, index)

    marks = {True: "[x] ", False: "[ ] ", None: ""}
    options = [
        Option(marks[switch.is_on] + switch.label, partial(choose, number, switch))
        for number, switch in enumerate(offered(entry.contents))
    ]
    if offered is switches.plain_rules:
        if any(switches.quests(entry.contents)):
            label = tr("Quests: {count}...", count=len(entry.rules.quests))
            options.append(Option(label, partial(rules_menu, entry, tr("Quests"), switches.quests)))
        others = partial(rules_menu, entry, tr("Other games"), switches.other_games)
        options.append(Option(tr("Other games") + "...", others))
    return Dialog(title or tr("Rules"), options, index=min(index, len(options) - 1))
