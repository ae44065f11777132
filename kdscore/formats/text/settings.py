"""The lines of a text file that set its rules, such as `Rules: harmony`."""

import re
from collections.abc import Iterable

from kdscore.editions.rules import EDITIONS, QUESTS
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions, option_named
from kdscore.formats.grid.lines import BLANK
from kdscore.formats.grid.notation import parse_legend
from kdscore.formats.grid.rows import SEPARATORS
from kdscore.formats.source import Snippet
from kdscore.model.errors import InputError, normalise_key

_SETTING = re.compile(
    rf"(?i)[{BLANK}*-]*(?P<key>rules?|bonus(?:es)?|quests?|tie[-_ ]?break|misplays|legend|date)"
    rf'(?:[ "*]*:|"?(?=[{SEPARATORS}]))[{BLANK}*]*+(?P<value>[^{BLANK}*].*)'
)
_NOTHING = {"", "none", "no", "standard", "normal"}


def is_setting(line: Snippet) -> bool:
    """Whether a line sets something. `Rules:` with nothing after it is a name like any other."""
    return bool(_SETTING.match(line.text))


def read_settings(lines: Iterable[Snippet]) -> GameFile:
    """What the settings among these lines say."""
    found = GameFile()
    for line in lines:
        if not (match := _SETTING.match(line.text)):
            continue
        key, value = normalise_key(match["key"]), line.part(*match.span("value")).strip(BLANK + ".")
        if key == "date":
            found = found._replace(date=value.text)
            continue
        options = _options(key, value)
        if options.tiebreak and found.options.tiebreak not in (None, options.tiebreak):
            raise InputError("An earlier line sets another tie-break. Keep one.", value.place)
        places = {**found.places, key: line.strip().place}
        found = found._replace(options=found.options.plus(options), places=places)
    return found


def _options(key: str, value: Snippet) -> RuleOptions:
    if key in ("tiebreak", "misplays"):
        return option_named(key, value.text, value.place)
    if key == "legend":
        entries = re.sub(r'[{}"]', "", value.text).replace(":", "=")
        return RuleOptions(legend=parse_legend(entries, value.place))
    words = (word.strip(BLANK + "[]") for word in value.split(rf"[{SEPARATORS}&+]| and "))
    words = (word for word in words if normalise_key(word.text) not in _NOTHING)
    kind = "quests" if key.startswith("quest") else "rules"
    quests = {normalise_key(n) for n in QUESTS if key.startswith("bonus") and n not in EDITIONS}
    kinds = ((w, "quests" if normalise_key(w.text) in quests else kind) for w in words)
    return NO_OPTIONS.plus(*(option_named(kind, w.text, w.place) for w, kind in kinds))
