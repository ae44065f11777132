"""Reads the settings of a text file: lines such as `Rules: harmony` or `Date: 2026-03-06`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kdscore.editions.rules import EDITIONS, QUESTS, Rules
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.lines import BLANK
from kdscore.formats.grid.notation import Notation, parse_legend
from kdscore.formats.grid.rows import SEPARATORS
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions, option_named
from kdscore.formats.source import Snippet
from kdscore.formats.text.names import is_a_kingdom
from kdscore.model.errors import InputError, normalise_key
from kdscore.model.text import fold_case

_SETTING = re.compile(
    rf"(?i)[{BLANK}*-]*(?P<key>rules?|bonus(?:es)?|quests?|tie[-_ ]?break|misplays|legend|date"
    r"|winner(?!\W*[0-9][0-9+x×* ]*$))"
    rf'(?:[ "*]*:|"?(?=[{SEPARATORS}]))[{BLANK}*]*+(?P<value>[^{BLANK}*].*)'
)
_ONLY_ONE = {
    "date": "This is a second date, but a file holds one game. Give each game a file of its own.",
    "tiebreak": "An earlier line sets another tie-break. Keep one.",
    "misplays": "An earlier line makes another choice for misplays. Keep one.",
    "winner": "An earlier line names another winner. Keep one.",
}
_NOTHING = {"", "none", "no", "standard", "normal"}


def is_setting(line: Snippet, *notations: Notation) -> bool:
    """Return whether a line is a setting, such as `Rules: harmony` or `Date: 2026-03-06`.

    `Rules:` alone and `Rules: cw1f` are not: they name a player. The value is tried as a grid in
    each of `notations`, or in the notation of every game if none is given.
    """
    match = _SETTING.match(line.text)
    if not match:
        return False
    value = line.part(*match.span("value"))
    return not any(is_a_kingdom(value, each) for each in notations or _notations_of_every_game())


def _notations_of_every_game() -> Iterator[Notation]:
    """Yield the standard notation, and then that of each edition with terrains of its own."""
    yield Notation()
    yield from (Notation(Rules(name)) for name, edition in EDITIONS.items() if edition.terrains)


def read_settings(lines: Iterable[Snippet]) -> GameFile:
    """Return a `GameFile` with no players, holding the options, date and winner in these lines.

    Other lines are skipped. Raise `InputError` if two lines disagree about the date, the tie-break,
    misplays or the winner.
    """
    found = GameFile()
    said: dict[str, object] = {}
    for line in lines:
        match = _SETTING.match(line.text)
        if not match:
            continue
        key = normalise_key(match["key"])
        value = line.part(*match.span("value")).strip(BLANK + ".")
        options = NO_OPTIONS if key in ("date", "winner") else _options_of_setting(key, value)
        meaning = options.tiebreak or options.misplays or fold_case(value.text)
        if key in _ONLY_ONE and said.setdefault(key, meaning) != meaning:
            raise InputError(_ONLY_ONE[key], value.place)
        found = found._replace(
            options=found.options.plus(options),
            date=value.text if key == "date" else found.date,
            winners=(value.text,) if key == "winner" else found.winners,
            places={**found.places, key: line.strip().place},
        )
    return found


def refuse_a_second_game(lines: Sequence[Snippet], notation: Notation) -> None:
    """Raise `InputError` if a second date line stands between players, which starts another game.

    This holds even if both lines give the same day.
    """
    is_dated = False
    has_players = False
    for line in lines[:-1]:
        if not is_setting(line, notation):
            has_players = is_dated
        elif read_settings([line]).date:
            if has_players:
                raise InputError(_ONLY_ONE["date"], line.strip().place)
            is_dated = True


def _options_of_setting(key: str, value: Snippet) -> RuleOptions:
    """Return the rule options that one setting gives, such as `Rules: harmony`.

    `key` is the setting's normalised name, and `value` is the text after it.
    """
    if key in ("tiebreak", "misplays"):
        return option_named(key, value.text, value.place)
    if key == "legend":
        entries = re.sub(r'[{}"]', "", value.text).replace(":", "=")
        return RuleOptions(legend=parse_legend(entries, value.place))
    # "Bonuses:" may list quests too.
    quests = {normalise_key(name) for name in QUESTS if name not in EDITIONS}
    options = NO_OPTIONS
    for part in value.split(rf"[{SEPARATORS}&+]| and "):
        word = part.strip(BLANK + "[]")
        name = normalise_key(word.text)
        if name in _NOTHING:
            continue
        is_a_quest = key.startswith("quest") or (key.startswith("bonus") and name in quests)
        kind = "quests" if is_a_quest else "rules"
        options = options.plus(option_named(kind, word.text, word.place))
    return options
