"""Decodes bytes into text, and keeps track of where each piece of that text stands in its file."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from pathlib import PurePath

import chardet

from kdscore.formats import limits
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.text import printable, shortened

STDIN = "-"

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
_LINE_BREAK = re.compile(r"[\r\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[\xa0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or another zipped document. Save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook or another office document. Save the sheet as CSV",
    b"%PDF-": "a PDF. Copy its grids into a text file",
    b"{\\rtf": "rich text (RTF). Save it as plain text",
}
_SAVE_AS_TEXT = "Save the game as plain UTF-8 text, CSV or YAML."


class Source:
    """The text of one input, with all kinds of line break and unusual spaces made plain.

    Each character stays in its column. Text that is too long or has a control character raises
    `InputError`.
    """

    def __init__(self, text: str, file: str | None = None) -> None:
        self.file = file
        if len(text) > limits.FILE_BYTES:
            raise _too_big_error(file)
        text = "\n".join(line.rstrip("\r") for line in text.rstrip("\x1a").split("\n"))
        self.text = _ODD_SPACE.sub(" ", _LINE_BREAK.sub("\n", text))
        self._starts = [0, *(match.end() for match in re.finditer("\n", self.text))]
        if control := _CONTROL.search(self.text):
            message = f"This is not text: it has the control character {printable(control[0])}."
            raise InputError(f"{message} {_SAVE_AS_TEXT}", self.place(control.start()))

    @classmethod
    def decode(cls, data: bytes, file: str | None = None) -> "Source":
        """Return a `Source` from bytes in any of the usual encodings.

        Raise `InputError` if the bytes are too many or are not plain text.
        """
        for start, what in _NOT_TEXT.items():
            if data.startswith(start):
                raise InputError(f"This is {what}, and give kdscore that.", SourceLocation(file))
        if len(data) > limits.FILE_BYTES:
            raise _too_big_error(file)
        text = decoded(data)
        if text is None:
            message = f"This is not text in an encoding we know. {_SAVE_AS_TEXT}"
            raise InputError(message, SourceLocation(file))
        return cls(text, file)

    @property
    def whole(self) -> "Snippet":
        """Return all of the text as one `Snippet`."""
        return Snippet(self.text, self, range(len(self.text) + 1))

    def place(self, offset: int) -> SourceLocation:
        """Return the file, line and column of the character at this offset in the text."""
        line = bisect_right(self._starts, offset)
        return SourceLocation(self.file, line, offset - self._starts[line - 1] + 1)

    def comments(self, prose: Container[int] = ()) -> tuple[str, ...]:
        """Return each whole line that has a comment, made to start with `#` if it does not.

        `prose` holds the offsets at which a `#` is ordinary text and starts no comment.
        """
        indexes = set()
        for match in re.finditer("#", self.text):
            if match.start() not in prose:
                indexes.add(bisect_right(self._starts, match.start()) - 1)
        lines = self.text.split("\n")
        kept = (lines[index].strip() for index in sorted(indexes))
        return tuple(line if line.startswith("#") else f"# {line}" for line in kept)


class Snippet:
    """A piece of text, with the offset in its source of each character and of its end."""

    __slots__ = ("offsets", "source", "text")

    def __init__(self, text: str, source: Source, offsets: Sequence[int]) -> None:
        self.text = text
        self.source = source
        self.offsets = offsets

    @property
    def place(self) -> SourceLocation:
        """Return the file, line and column at which this snippet starts."""
        return self.source.place(self.offsets[0])

    def part(self, start: int, end: int) -> "Snippet":
        """Return the slice of this snippet from index `start` up to, but not including, `end`."""
        return Snippet(self.text[start:end], self.source, self.offsets[start : end + 1])

    def reading(self, text: str) -> "Snippet":
        """Return a snippet that has the given text, but this snippet's place in the source."""
        return Snippet(text, self.source, self.offsets)

    def without(self, pattern: re.Pattern[str]) -> "Snippet":
        """Return the snippet with every match of a pattern removed, or itself if there is none."""
        gone = {index for match in pattern.finditer(self.text) for index in range(*match.span())}
        if not gone:
            return self
        kept = [index for index in range(len(self.text)) if index not in gone]
        offsets = [*(self.offsets[index] for index in kept), self.offsets[len(self.text)]]
        return Snippet("".join(self.text[index] for index in kept), self.source, offsets)

    def after(self, pattern: re.Pattern[str]) -> "Snippet":
        """Return the snippet without the prefix that a pattern matches, or itself if none does."""
        match = pattern.match(self.text)
        return self.part(match.end(), len(self.text)) if match else self

    def strip(self, characters: str | None = None) -> "Snippet":
        """Return the snippet without these characters, or else white space, at either end."""
        end = len(self.text.rstrip(characters))
        return self.part(end - len(self.text.strip(characters)), end)

    def split(self, separator: str) -> Iterator["Snippet"]:
        """Yield the parts between the matches of the regular expression `separator`."""
        start = 0
        for match in re.finditer(separator, self.text):
            yield self.part(start, match.start())
            start = match.end()
        yield self.part(start, len(self.text))

    def find_all(self, pattern: str) -> Iterator["Snippet"]:
        """Yield each match of a regular expression as a snippet."""
        return (self.part(*match.span()) for match in re.finditer(pattern, self.text))


def player_name_from_file(file: str | None) -> str:
    """Return a player's name made from a file's name, or "Player" if there is no file.

    This names a kingdom that is alone in its file and has no name of its own.
    """
    stem = "" if file in (None, STDIN) else PurePath(str(file)).stem
    return shortened(printable(stem), limits.NAME_LENGTH).strip() or "Player"


def _too_big_error(file: str | None) -> InputError:
    """Return the error for a game file that is past the size limit."""
    message = (
        f"This is past the limit of {limits.FILE_SIZE} a game. A log of many games is for kdscore "
        "season."
    )
    return InputError(message, SourceLocation(file))


def decoded(data: bytes) -> str | None:
    """Return bytes decoded as ASCII, UTF-8, UTF-16, UTF-32 or Windows-1252, or None on failure."""
    text = data.rstrip(b"\x1a")  # DOS's end mark would make a short file look binary
    found = chardet.detect(text, include_encodings=_ENCODINGS.split(), max_bytes=len(data) or 1)
    try:
        # chardet names no encoding for text that has control characters.
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        return None
