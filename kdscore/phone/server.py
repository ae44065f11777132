"""Serving a table to the phones, on a thread of its own."""

import logging
from threading import Thread

from waitress.server import create_server

from kdscore.phone.address import home_address, listen
from kdscore.phone.app import make_app
from kdscore.phone.guards import MOST_BYTES, Guard
from kdscore.phone.table import Table

_THREADS = 16  # a photo that waits its turn holds one


def serve(table: Table, host: str | None, port: int | None, language: str | None) -> str:
    """Start serving until the process ends, and return the link.

    Without a language, each phone has its own.
    """
    socket = listen(host or home_address(), port)
    guard = Guard(make_app(table, language), "{}:{}".format(*socket.getsockname()))
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        guard, sockets=[socket], threads=_THREADS, max_request_body_size=MOST_BYTES + 1, ident=""
    )
    Thread(target=server.run, daemon=True).start()
    return guard.link
