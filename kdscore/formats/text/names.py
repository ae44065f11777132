"""Lines that say of themselves that they are a name, or a name and its first rows."""

import re

from kdscore.formats.grid.lines import TextLine, text_line
from kdscore.formats.grid.notation import Notation
from kdscore.formats.source import Snippet

_TIME = r"[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2})?(?: ?[AaPp]\.? ?[Mm]\.?)?"
_DATE = r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4}"
_STAMP = rf"(?:{_DATE},? (?:at )?)?{_TIME}(?:,? {_DATE})?"
_STAMP_BEFORE = re.compile(rf" *(?:\[{_STAMP}\]|\({_STAMP}\)|{_STAMP}(?= )) *(?:[-\u2013] )?")
_STAMP_AFTER = re.compile(rf"(?:,? [\[(]{_STAMP}[\])]| \u2014 (?:\w+ at )?{_STAMP})$")
_BOLD = re.compile(r"\*\*(.+?)\*\*(:?)")
_NAME_AND_MORE = re.compile(
    r" *+(?:\*\*(?P<bold>[^*]+?)(?::\*\*|\*\*:)|<(?P<nick>[^>]+)>"
    r"|(?P<plain>(?:[^:]|:(?=[0-9]))+)[:\uff1a](?![0-9]))[ \t]*+(?=\S)"
)


def has_time_stamp(line: TextLine) -> bool:
    """Whether the line starts like a message copied from a chat."""
    return bool(_STAMP_BEFORE.match(line.written.text))


def explicit_name(line: TextLine) -> str | None:
    """The name on a line that ends in a colon, is bold, or is a heading."""
    text = line.label.after(_STAMP_BEFORE).text
    if line.is_heading:
        text = text.rstrip("# ")
    if bold := _BOLD.fullmatch(text):
        text = bold[1] + bold[2]
    if text.endswith((":", "\N{FULLWIDTH COLON}")):
        return bare_name(text[:-1].removeprefix("- "))
    return text if bold or line.is_heading else None


def bare_name(text: str) -> str:
    """A name without the time that a chat puts before or after it."""
    stamp = _STAMP_BEFORE.match(text)
    name = text[stamp.end() :] if stamp else text
    return _STAMP_AFTER.sub("", name) or text


def name_and_rest(line: TextLine, notation: Notation) -> tuple[Snippet, TextLine] | None:
    """`Blue: l1ff1` as its name, and the rest as a line of its own."""
    written = line.written.after(_STAMP_BEFORE)
    if line.is_squares or line.is_heading:
        return None
    match = _NAME_AND_MORE.match(written.text)
    if not match:
        return None
    name = written.part(*match.span(str(match.lastgroup))).strip()
    rest = text_line(written.part(match.end(), len(written.text)), notation)
    return (name, rest) if rest.tokens else None


def name_and_score(text: str) -> tuple[str, str] | None:
    """`Blue: 45` and `Blue: 30+15` are scores counted by hand, and `Game 3: rematch` is not."""
    score = re.fullmatch(
        r" *+([^:]+)(?:: +|(?<![0-9]):)([0-9](?:[0-9+= ]|[xX×*](?= *[0-9]))*)", text
    )
    return (score[1].strip(), score[2]) if score else None


def is_a_frame_size(points: str) -> bool:
    """`Game: 7x7` is a title where no other line shows that it is a product."""
    return bool(re.fullmatch(r"([57]) ?[xX×] ?\1 *", points))


def is_a_kingdom(value: Snippet, notation: Notation) -> bool:
    """Whether what follows a word such as `Date:` or `Queen:` makes that word a player's name.

    `cw1f` does, and `24.12.2026` does not.
    """
    line = text_line(value, notation)
    squares = sum(bool(token.square) for token in line.tokens)
    one_slip = line.slips == 1 and len(line.rows) > 1 and squares > 3
    return len(line.tokens) > 2 and squares > 0 and (not line.slips or one_slip)


def names_a_kingdom(line: TextLine, notation: Notation) -> bool:
    """`Queen: cw1f` does, and `Queen: yes` does not."""
    parts = name_and_rest(line, notation)
    return parts is not None and is_a_kingdom(parts[1].written, notation)
