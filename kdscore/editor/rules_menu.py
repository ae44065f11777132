"""The list of rules, each with a line on what it means."""

from collections.abc import Callable, Iterable
from functools import partial

from kdscore.editor.dialogs import Dialog, Option
from kdscore.entry import switches
from kdscore.entry.entry import Entry
from kdscore.entry.switches import Switch

Switches = Callable[[Entry], Iterable[Switch]]


def rules_menu(
    entry: Entry, title: str = "Rules", listed: Switches = switches.plain_rules, index: int = 0
) -> Dialog:
    """Each choice changes the rules at once, and shows the same list again."""

    def choose(index: int, switch: Switch) -> Dialog:
        entry.set_options(switch.options, switch.size)
        return rules_menu(entry, title, listed, index)

    marks = {True: "[x] ", False: "[ ] ", None: ""}
    options = [
        Option(marks[switch.is_on] + switch.label, partial(choose, number, switch))
        for number, switch in enumerate(listed(entry))
    ]
    if listed is switches.plain_rules:
        if any(switches.quests(entry)):
            label = f"Quests: {len(entry.rules.quests)} chosen..."
            options.append(Option(label, partial(rules_menu, entry, "Quests", switches.quests)))
        others = partial(rules_menu, entry, "Other games", switches.other_games)
        options.append(Option("Other games...", others))
    return Dialog(title, options, index=min(index, len(options) - 1))
