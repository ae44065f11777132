"""The web server for the phones, which runs on a thread of its own."""

import logging
from collections.abc import Callable, Iterable
from socket import socket
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from kdscore.language import ENGLISH, languages, speaking
from kdscore.phone.app import make_app
from kdscore.phone.guards import MOST_BYTES, Guard
from kdscore.phone.link import Link
from kdscore.phone.shared_state import SharedState

_THREADS = 16  # each photo that is waiting to be read occupies a thread
_MOST_IDLE_CONNECTIONS = 70  # waitress accepts no connection while 100 are open


def guarded_app(
    shared: SharedState, link: Callable[[], Link | None], language: str | None
) -> WSGIApplication:
    """Return the phone page as a WSGI application that refuses requests without the link.

    If `language` is None, each phone gets the language that its browser asks for.
    """
    guard = Guard(make_app(shared), link)

    def in_its_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """Answer one request in the chosen language, or else in the browser's."""
        with speaking(language or _language_of(Request(environ))):
            return guard(environ, start)

    return in_its_language


def _language_of(request: Request) -> str:
    """Return the first of the browser's languages that kdscore has, or else English."""
    wanted = (name.split("-")[0].lower() for name in request.accept_languages.values())
    return next((each for each in wanted if each in languages()), ENGLISH)


class _Connection(HTTPChannel):
    """A connection that makes room for itself by closing the one that has been idle longest.

    A higher limit would not do: macOS allows a program 256 open files, and Windows 512 sockets.
    """

    def __init__(self, server: Any, *arguments: Any, **options: Any) -> None:
        """Accept a connection, and close the longest idle one if too many are idle."""
        connections = server.active_channels.values()
        idle = [each for each in connections if not each.requests and not each.will_close]
        if len(idle) >= _MOST_IDLE_CONNECTIONS:
            min(idle, key=lambda each: each.last_activity).will_close = True
        super().__init__(server, *arguments, **options)


class Server:
    """A web server that answers on one socket until it is stopped or the process ends."""

    def __init__(self, application: WSGIApplication, listening: socket) -> None:
        """Start serving the application on this socket, on a background thread."""
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self.address: tuple[str, int] = listening.getsockname()
        self._connections: dict[int, Any] = {}
        server: Any = create_server(
            application,
            map=self._connections,
            sockets=[listening],
            threads=_THREADS,
            max_request_body_size=MOST_BYTES + 1,
            ident="",
        )
        server.channel_class = _Connection
        self._server = server
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        """Return whether the server's thread is still alive."""
        return self._thread.is_alive()

    def stop(self) -> None:
        """Stop serving, close every socket, and wait for the server's thread to end."""
        self._server.task_dispatcher.shutdown()
        if self.is_running:  # its sockets may be closed only on its own thread
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._connections))
            self._thread.join()
        wasyncore.close_all(self._connections)
