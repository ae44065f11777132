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
    """Return a key or a rule's name in lower case, without spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]", "", word.casefold())


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known name that is most like a misspelt word, or None if none is close.

    `cutoff` is the least likeness that counts as close, from 0 to 1.
    """
    names = {normalise_key(name): name for name in known}
    close = difflib.get_close_matches(normalise_key(word[:100]), names, n=1, cutoff=cutoff)
    return names[close[0]] if close else None


def match_name(
    word: str, known: Collection[str], what: str, place: SourceLocation = NOWHERE
) -> str:
    """Return the known name that a word spells, ignoring case, spaces, hyphens and underscores.

    If there is none, raise an `InputError` that suggests the nearest. `what` is the kind of name,
    such as "rule", for that message.
    """
    if word in known:
        return word
    for name in known:
        if normalise_key(name) == normalise_key(word):
            return name
    raise unknown(word, known, what, place)


def unknown(
    word: str, known: Collection[str], what: str, place: SourceLocation = NOWHERE
) -> InputError:
    """Return the error for a word that is none of the known names, with a suggestion.

    `what` is the kind of name, such as "rule".
    """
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
    """A file had a usable name, but writing it to the disk failed."""
