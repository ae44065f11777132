"""The lines of a text file that set its rules, such as `Rules: harmony`."""

import re
from collections.abc import Iterable

from kdscore.editions.rules import ALIASES, EDITIONS, QUESTS, TIEBREAKS
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.grid.lines import BLANK
from kdscore.formats.grid.notation import parse_legend
from kdscore.formats.grid.rows import SEPARATORS
from kdscore.formats.source import Snippet
from kdscore.model.errors import InputError, match_name, normalise_key
from kdscore.model.problem import MISPLAYS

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
    if key == "tiebreak":
        return RuleOptions(tiebreak=match_name(value.text, TIEBREAKS, "tie-break", value.place))
    if key == "misplays":
        return RuleOptions(misplays=match_name(value.text, MISPLAYS, "choice", value.place))
    if key == "legend":
        entries = re.sub(r'[{}"]', "", value.text).replace(":", "=")
        return RuleOptions(legend=parse_legend(entries, value.place))
    words = (word.strip(BLANK + "[]") for word in value.split(rf"[{SEPARATORS}&+]| and "))
    words = (word for word in words if normalise_key(word.text) not in _NOTHING)
    if key.startswith("quest"):
        return RuleOptions(
            quests=tuple(match_name(w.text, QUESTS, "quest", w.place) for w in words)
        )
    known = [*EDITIONS, *ALIASES, *(name for name in QUESTS if key.startswith("bonus"))]
    names = [match_name(word.text, known, "rule", word.place) for word in words]
    names = [ALIASES.get(name, name) for name in names]
    return RuleOptions(
        tuple(name for name in names if name in EDITIONS),
        tuple(name for name in names if name not in EDITIONS),
    )
