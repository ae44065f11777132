"""Holds the current language, and translates sentences into it. English needs no catalogue."""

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
    """Return the codes of the available languages, with English first."""
    return [ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.mo"))]


def spoken() -> str:
    """Return the code of the current language."""
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Make this the current language inside a `with` block or a decorated function.

    Each thread has its own current language, so that two phones may use different ones.
    """
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Load the translations for a language. For English, they leave every sentence unchanged."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    with (CATALOGUES / f"{language}.mo").open("rb") as stream:
        return gettext.GNUTranslations(stream)


def tr(message: str, /, **values: object) -> str:
    """Translate a whole sentence and fill in its values: `tr("{player} wins.", player="Blue")`."""
    return _catalogue(spoken()).gettext(message).format(**values) if message else ""


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the singular or plural sentence, as `count` needs, and fill in its values.

    `count` is also the value of `{count}`.
    """
    return _catalogue(spoken()).ngettext(singular, plural, count).format(count=count, **values)


def tr_later(message: str) -> str:
    """Return a sentence unchanged, marked for the catalogues so `tr` can translate it later."""
    return message
