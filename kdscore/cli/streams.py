"""Standard output and error, guarded so that a failed write never looks like a verdict.

Left alone, typer and rich exit 1 on a closed pipe, which here means "a rule is broken".
"""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn, TextIO

from kdscore.cli import exits


class GuardedStream:
    """A text stream that ends the process, with the right code, when a write fails."""

    def __init__(self, stream: TextIO | None) -> None:
        # Python leaves a stream None when it was closed before the start.
        self._is_closed = stream is None
        self._stream = stream or io.StringIO()

    def write(self, text: str) -> int:
        try:
            written = self._stream.write(text)
            if written and self._is_closed:
                raise OSError(errno.EBADF, "the stream is closed")
        except OSError as error:
            _exit_after(error)
        return written

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            _exit_after(error)

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # a library would write to it directly, past the guard
            raise AttributeError(name)
        return getattr(self._stream, name)


def guard_streams() -> None:
    """Guard both streams, and let them print any character in any encoding."""
    codecs.register_error("kdscore", _replace_character)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kdscore")
    sys.stdout = GuardedStream(sys.stdout)
    sys.stderr = GuardedStream(sys.stderr)


def _exit_after(error: OSError) -> NoReturn:
    """End the process at once, with the exit code for this failed write.

    A normal exit would flush the stream, fail again and replace the code.
    """
    if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows has EINVAL for a closed pipe
        os._exit(exits.PIPE_CLOSED)
    with suppress(OSError):
        os.write(2, f"kdscore could not write its output: {error.strerror}.\n".encode())
    os._exit(exits.WRITE_FAILED)


def _replace_character(error: UnicodeError) -> tuple[str, int]:
    """Return a stand-in for characters that the encoding lacks, and the index to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join({"×": "x", "÷": "/"}.get(character, "?") for character in lacking), error.end
