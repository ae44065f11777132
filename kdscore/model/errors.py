"""Places in files, and the errors for input that cannot be read and files that cannot be saved."""

import difflib
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from kdscore.language import tr
from kdscore.model.text import join_with_or, quoted


class SourceLocation(NamedTuple):
    """A place in a file, as far as it is known. Lines and columns count characters from 1."""

    file: str | None = None
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part is not None)


NOWHERE = SourceLocation()


class InputError(ValueError):
    """Input that cannot be read: where it is, what is wrong and what to do."""

    def __init__(self, message: str, place: SourceLocation = NOWHERE) -> None:
        super().__init__(f"{place}: {message}" if str(place) else message)
        self.message = message
        self.place = place
        self.file, self.line, self.column = place


@lru_cache(maxsize=1000)
def normalise_key(word: str) -> str:
    """A key or the name of a rule, without its case and its spacing."""
    return re.sub(r"[\s_-]", "", word.casefold())


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that a misspelt word is closest to, if any is close."""
    names = {normalise_key(name): name for name in known}
    close = difflib.get_close_matches(normalise_key(word[:100]), names, n=1, cutoff=cutoff)
    return names[close[0]] if close else None


def match_name(
    word: str, known: Collection[str], what: str, place: SourceLocation = NOWHERE
) -> str:
    """The known name that this word spells, or an error that suggests the nearest."""
    if word in known:
        return word
    for name in known:
        if normalise_key(name) == normalise_key(word):
            return name
    raise unknown(word, known, what, place)


def unknown(
    word: str, known: Collection[str], what: str, place: SourceLocation = NOWHERE
) -> InputError:
    """The error for a word that is none of the known names."""
    guess = nearest(word, known)
    advice = f"Did you mean '{guess}'?" if guess else f"Use {join_with_or(known)}."
    return InputError(f"Unknown {what} {quoted(word)}. {advice}", place)


class SaveError(InputError):
    """A file could not be written. Its `reason` comes without the advice for a terminal."""

    def __init__(self, file: str, reason: str, advice: str) -> None:
        message = tr("Cannot write this file: {reason}.", reason=reason)
        super().__init__(f"{message} {advice}", SourceLocation(file))
        self.reason = reason


class WriteError(SaveError):
    """The name was fine, but the disk did not take the file."""
