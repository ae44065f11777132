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
    host: str
    port: int
    secret: str

    @property
    def site(self) -> str:
        """As a browser names it in a request."""
        return self.host if self.port == 80 else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"http://{self.site}/{self.secret}/"


def new_secret() -> str:
    return token_urlsafe(16)


def settings_file() -> Path:
    """On macOS and Windows, a settings folder called kdscore would be the games folder."""
    return user_config_path("kdscore-settings", appauthor=False) / "phone.json"


def lasting_link() -> Link | None:
    """The link that was set up, if one was."""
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
    with suppress(InputError):
        return lasting_link()
    return None


def keep(link: Link) -> None:
    save_privately(settings_file(), json.dumps(link._asdict(), indent=2).encode())


def lock_unless_running() -> BaseFileLock | None:
    """The lock that a lasting page holds until it ends, however it ends."""
    make_private_folder(settings_file().parent)
    lock = FileLock(settings_file().with_suffix(".lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def a_lasting_page_is_running() -> bool:
    if not settings_file().exists():
        return False
    with suppress(InputError, OSError):
        lock = lock_unless_running()
        if not lock:
            return True
        lock.release()
    return False
