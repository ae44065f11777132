"""The command line: the only place that prints, prompts or exits."""

import codecs
import gc
import io
import os
import signal
import sys
from typing import NoReturn

from kdscore.cli import exits


def main() -> None:
    """Run a command, and see to it that no accident looks like a verdict."""
    _prepare_streams()
    gc.set_threshold(100_000)  # loading typer and rich makes many objects and no garbage
    try:
        from kdscore.cli.app import app

        try:
            app(prog_name="kdscore")
        finally:
            sys.stdout.flush()
            gc.freeze()  # spares Python a last sweep of memory that it is about to give back
    except KeyboardInterrupt:
        sys.exit(exits.INTERRUPTED)
    except BrokenPipeError:
        _leave_quietly()
    except Exception as error:
        if os.environ.get("KDSCORE_DEBUG"):
            import traceback

            traceback.print_exc()
        message = f"kdscore failed, so there is no verdict: {error!r}. KDSCORE_DEBUG=1 shows where."
        print(message, file=sys.stderr, flush=True)
        os._exit(exits.CRASH)  # a second failure to flush would replace the code


def _prepare_streams() -> None:
    # Both typer and rich would answer a closed pipe with 1, which here means "illegal".
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, _leave_quietly)
    codecs.register_error("kdscore", _stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kdscore")


def _leave_quietly(*_: object) -> NoReturn:
    os._exit(exits.PIPE_CLOSED)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """What to print for a character that the terminal's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join("x" if character == "×" else "?" for character in lacking), error.end
