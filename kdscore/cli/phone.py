"""The `phone` command. Its libraries are loaded only when it runs."""

from typing import Annotated

import typer

from kdscore.cli.options import HeadStart, Invocation, command, read_head_starts
from kdscore.formats.photos import missing_extra_error
from kdscore.model.errors import InputError


@command(is_translated=True)
def phone(
    call: Invocation,
    file: Annotated[str | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    host: Annotated[
        str | None,
        typer.Option("--host", metavar="ADDRESS", help="This computer's address on the Wi-Fi."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help="The port, in place of 8765."),
    ] = None,
    stay: Annotated[
        bool, typer.Option("--stay", help="Keep the same link, and never end by itself.")
    ] = False,
    new_link: Annotated[
        bool, typer.Option("--new-link", help="With --stay: make a new link, and end the old one.")
    ] = False,
    head_start: HeadStart = None,
) -> int:
    """Score a game from a phone: scan the code, and take the photos.

    The phone must be on the same Wi-Fi as this computer. Without a FILE, it shows the game that was
    begun last, or starts one. --names starts a game with those players. Ctrl-C ends it, and prints
    the result.
    """
    if new_link and not stay:
        raise InputError("--new-link replaces the lasting link. Give it together with --stay.")
    try:
        from kdscore.cli.phone_screen import run_lasting_phone, run_phone  # loads Flask
    except ImportError:
        raise missing_extra_error() from None
    head_starts = read_head_starts(head_start)
    if stay:
        return run_lasting_phone(call, file, host, port, head_starts, new_link=new_link)
    return run_phone(call, file, host, port, head_starts)
