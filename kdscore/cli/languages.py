"""Choosing the language of a command's output."""

import locale
import os
import re
import sys

from kdscore.language import ENGLISH, languages
from kdscore.model.errors import match_name


def chosen_language(option: str | None) -> str | None:
    """Return the language that `--lang` or `KDSCORE_LANG` asks for, or None if neither does."""
    wanted = option or os.environ.get("KDSCORE_LANG")
    return match_name(_language_of(wanted), languages(), "language") if wanted else None


def terminal_language() -> str:
    """Return the system's language if the output is a terminal and kdscore has that language.

    Otherwise return English. A pipe gets English because a program may read it.
    """
    if not sys.stdout.isatty():
        return ENGLISH
    for name in _system_languages().split(":"):
        if _language_of(name) in languages():
            return _language_of(name)
    return ENGLISH


def _system_languages() -> str:
    """Return the system's locale names, separated by colons, or "" if it has none."""
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if names := os.environ.get(variable):
            return names
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def _language_of(name: str) -> str:
    """Return the language code of a locale's name, such as `de` for `de_AT.UTF-8`."""
    return re.split("[-_.@]", name)[0].lower()
