"""The page's link, and the settings file that keeps a lasting one."""

import json
import re
from contextlib import suppress
from pathlib import Path
from secrets import token_urlsafe
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_config_path

from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.phone.address import checked_host
from kdscore.storage import make_private_folder, save_privately


class Link(NamedTuple):
    """The address that a phone opens: this computer's host and port, and a secret."""

    host: str
    port: int
    secret: str

    @property
    def site(self) -> str:
        """Return the host and port as a browser writes them in a request's Host header."""
        return self.host if self.port == 80 else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        """Return the whole address of the phone page, with its secret."""
        return f"http://{self.site}/{self.secret}/"


def new_secret() -> str:
    """Return a random secret for a link's path."""
    return token_urlsafe(16)


def settings_file() -> Path:
    """Return the path of the file that stores the lasting link.

    Its folder is not called kdscore, because on macOS and Windows that is the games folder.
    """
    return user_config_path("kdscore-settings", appauthor=False) / "phone.json"


def lasting_link() -> Link | None:
    """Return the link stored in the settings file, or None if there is no such file.

    Raise `InputError` if the file is damaged.
    """
    file = settings_file()
    try:
        settings = json.loads(file.read_bytes())
        link = Link(checked_host(str(settings["host"])), settings["port"], settings["secret"])
        if link.port in range(1, 65536) and re.fullmatch("[A-Za-z0-9_-]{22,}", link.secret):
            return link._replace(port=int(link.port))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        pass
    message = tr(
        "This settings file is damaged. Run kdscore phone --stay --new-link, and scan the new code."
    )
    raise InputError(message, SourceLocation(str(file)))


def lasting_link_or_none() -> Link | None:
    """Return the link stored in the settings file, or None if that is missing or damaged."""
    with suppress(InputError):
        return lasting_link()
    return None


def keep(link: Link) -> None:
    """Store the link in the settings file, which only this user can read."""
    save_privately(settings_file(), json.dumps(link._asdict(), indent=2).encode())


def lock_unless_running() -> BaseFileLock | None:
    """Take and return the lasting page's lock, or return None if a running page holds it.

    A lasting page holds the lock until its process ends, however it ends.
    """
    make_private_folder(settings_file().parent)
    lock = FileLock(settings_file().with_suffix(".lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def a_lasting_page_is_running() -> bool:
    """Return whether a `kdscore phone --stay` is running, and so holds its lock."""
    if not settings_file().exists():
        return False
    with suppress(InputError, OSError):
        lock = lock_unless_running()
        if not lock:
            return True
        lock.release()
    return False
