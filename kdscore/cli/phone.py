"""The `phone` command. Its libraries are loaded only when it runs."""

from typing import Annotated

import typer

from kdscore.cli.options import Invocation
from kdscore.formats.photos import missing_extra


def phone(
    call: Invocation,
    file: Annotated[str | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    host: Annotated[
        str | None, typer.Option("--host", metavar="ADDRESS", help="This computer's address.")
    ] = None,
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="The port.")
    ] = None,
) -> int:
    """Score a game from a phone: scan the code, and take the photos.

    The phone must be on the same Wi-Fi as this computer. Without a FILE, it starts a new game in
    the games folder. --names seats the players. Ctrl-C ends it, and prints the result.
    """
    try:
        from kdscore.cli.phone_screen import run_phone  # loads Flask and the image libraries
    except ImportError:
        raise missing_extra() from None
    return run_phone(call, file, host, port)
