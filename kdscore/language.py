"""The language of what is being said just now, and its catalogue. English needs none."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "messages" / "catalogues"

_spoken = ContextVar("language", default=ENGLISH)


@cache
def languages() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.mo"))]


def spoken() -> str:
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Each thread has its own, so that two phones may differ. It also serves as a decorator."""
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    with (CATALOGUES / f"{language}.mo").open("rb") as stream:
        return gettext.GNUTranslations(stream)


def tr(message: str, /, **values: object) -> str:
    """A whole sentence, translated: `tr("{player} wins.", player="Blue")`."""
    return _catalogue(spoken()).gettext(message).format(**values) if message else ""


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form for this number, which is also the value of `{count}`."""
    return _catalogue(spoken()).ngettext(singular, plural, count).format(count=count, **values)


def tr_later(message: str) -> str:
    """Marks a sentence in a table for the catalogues. `tr` translates it when it is used."""
    return message
