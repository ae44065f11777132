"""The lasting page of `--stay`: its link, and listening whenever the computer has its address."""

from collections.abc import Callable
from contextlib import suppress
from wsgiref.types import WSGIApplication

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.phone import address
from kdscore.phone.link import Link, keep, lasting_link, lasting_link_or_none, new_secret
from kdscore.phone.server import Server


def set_up_the_link(host: str | None, port: int | None, *, is_new: bool, is_running: bool) -> Link:
    """Create or update the lasting link from the options, store it, and return it.

    `is_new` asks for a new secret, and `is_running` says that a page already serves the old link. A
    new host or port is tried at once, and raises `InputError` if it cannot be used.
    """
    old = lasting_link_or_none() if is_new else lasting_link()
    if host:
        host = address.checked_host(host)
    elif old and (not is_new or address.is_ours(old.host)):
        host = old.host
    else:
        host = address.home_address()
    secret = old.secret if old and not is_new else new_secret()
    keeps_its_port = old is not None and port in (None, 0, old.port)
    if old and keeps_its_port and host == old.host and (is_running or not is_new):
        link = old._replace(secret=secret)
    else:
        link = Link(host, _free_port(host, port, old), secret)
    keep(link)
    return link


def _free_port(host: str, wanted: int | None, old: Link | None) -> int:
    """Return a port on which this host can listen, or raise `InputError`.

    If no port is `wanted`, the old link's port is tried first, because the firewall knows it.
    """
    if old and not wanted:
        with suppress(InputError), address.listen(host, old.port):
            return old.port
    with address.listen(host, wanted) as trial:
        return int(trial.getsockname()[1])


class Listener:
    """A server that follows changes of the link and the network. It uses only the link's host."""

    def __init__(self, application: WSGIApplication, say: Callable[[str], None]) -> None:
        self._application = application
        self._say = say
        self._server: Server | None = None
        self._has_said_why = False

    def keep_listening(self, link: Link) -> None:
        """Make sure that a server runs at the link's host and port, restarting it if needed.

        If that is not possible at the moment, say why once. The caller tries again later.
        """
        place = link.host, link.port
        is_ours = address.is_ours(link.host)
        if self._server and is_ours and self._server.address == place and self._server.is_running:
            return
        self.stop()
        if not is_ours:
            why = tr(
                "This computer does not have the address {host} now. Waiting for it. "
                "--host or --new-link moves the page.",
                host=link.host,
            )
            self._wait(why)
            return
        try:
            self._server = Server(self._application, address.listen(*place))
            self._has_said_why = False
        except InputError as error:
            self._wait(f"{error.message} {tr('Waiting for it.')}")

    def stop(self) -> None:
        """Stop the server, if one is running."""
        if self._server:
            self._server.stop()
            self._server = None

    def _wait(self, why: str) -> None:
        """Tell the user why the page is waiting, unless that has been said since it last ran."""
        if not self._has_said_why:
            self._say(why)
            self._has_said_why = True
