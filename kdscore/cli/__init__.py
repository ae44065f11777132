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
    """Run a command. A crash or a closed pipe never exits 0 or 1, which are verdicts."""
    _prepare_streams()
    # Loading typer and rich makes many objects and no garbage. This and the freeze below
    # save about a sixth of a short run.
    gc.set_threshold(100_000)
    try:
        from kdscore.cli.app import app

        try:
            app(prog_name="kdscore")
        finally:
            sys.stdout.flush()
            gc.freeze()  # skips the collection at exit
    except KeyboardInterrupt:
        sys.exit(exits.INTERRUPTED)
    except BrokenPipeError:
        _exit_for_closed_pipe()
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
        signal.signal(signal.SIGPIPE, _exit_for_closed_pipe)
    codecs.register_error("kdscore", _replace_character)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kdscore")


def _exit_for_closed_pipe(*_: object) -> NoReturn:
    os._exit(exits.PIPE_CLOSED)


def _replace_character(error: UnicodeError) -> tuple[str, int]:
    """What to print for a character that the terminal's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join("x" if character == "×" else "?" for character in lacking), error.end
