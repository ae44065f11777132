"""Recognises lines that are marked as a name, alone or followed by rows or a score."""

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
    """Return whether a line starts with a time, as a message copied from a chat does."""
    return bool(_STAMP_BEFORE.match(line.written.text))


def explicit_name(line: TextLine) -> str | None:
    """Return the name on a line that ends in a colon, is bold or is a heading, and else None."""
    text = line.label.after(_STAMP_BEFORE).text
    if line.is_heading:
        text = text.rstrip("# ")
    if bold := _BOLD.fullmatch(text):
        text = bold[1] + bold[2]
    if text.endswith((":", "\N{FULLWIDTH COLON}")):
        return bare_name(text[:-1].removeprefix("- "))
    return text if bold or line.is_heading else None


def bare_name(text: str) -> str:
    """Return a name without the time stamp that a chat puts before or after it."""
    stamp = _STAMP_BEFORE.match(text)
    name = text[stamp.end() :] if stamp else text
    return _STAMP_AFTER.sub("", name) or text


def name_and_rest(line: TextLine, notation: Notation) -> tuple[Snippet, TextLine] | None:
    """Split a line such as `Blue: l1ff1` into the name, and the rest as a line of its own.

    Return None if the line is all squares, is a heading, or is not a name with something after it.
    """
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
    """Return the name and the points of a text such as `Blue: 45` or `Blue: 30+15`.

    Return None for any other text, such as `Game 3: rematch`.
    """
    score = re.fullmatch(
        r" *+([^:]+)(?:: +|(?<![0-9]):)([0-9](?:[0-9+= ]|[xX×*](?= *[0-9]))*)", text
    )
    return (score[1].strip(), score[2]) if score else None


def is_a_frame_size(points: str) -> bool:
    """Return whether a text that looks like a score is a frame's size, `5x5` or `7x7`.

    This lets `Game: 7x7` be read as a title, and not as 49 points.
    """
    return bool(re.fullmatch(r"([57]) ?[xX×] ?\1 *", points))


def is_a_kingdom(value: Snippet, notation: Notation) -> bool:
    """Return whether the text after a label such as `Date:` or `Queen:` reads as a grid.

    If it does, the label is a player's name. True for `cw1f`, and false for `24.12.2026`. A grid of
    several rows may have one typing slip.
    """
    line = text_line(value, notation)
    squares = sum(bool(token.square) for token in line.tokens)
    one_slip = line.slips == 1 and len(line.rows) > 1 and squares > 3
    return len(line.tokens) > 2 and squares > 0 and (not line.slips or one_slip)


def names_a_kingdom(line: TextLine, notation: Notation) -> bool:
    """Return whether a line is a name followed by a grid.

    True for `Queen: cw1f`, and false for `Queen: yes`.
    """
    parts = name_and_rest(line, notation)
    return parts is not None and is_a_kingdom(parts[1].written, notation)
