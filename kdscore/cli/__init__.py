"""The command line: the only place that prints, prompts or exits."""

import gc
import os
import sys
import traceback

from kdscore.cli import exits
from kdscore.cli.streams import guard_streams


def main() -> None:
    """Run the command on the command line.

    A crash or a failed write never exits with 0 or 1, because those codes are verdicts.
    """
    guard_streams()
    # A photo's matrices are small. On a busy machine, NumPy's threads only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading typer and rich makes many objects and no garbage. This and the freeze below
    # save about a sixth of a short run.
    gc.set_threshold(100_000)
    try:
        from kdscore.cli.app import app  # loads typer and rich

        try:
            app(prog_name="kdscore")
        finally:
            sys.stdout.flush()
            gc.freeze()  # skips the collection at exit
    except KeyboardInterrupt:
        sys.exit(exits.INTERRUPTED)
    except Exception as error:
        if os.environ.get("KDSCORE_DEBUG"):
            traceback.print_exc()
        message = f"kdscore failed, so there is no verdict: {error!r}. KDSCORE_DEBUG=1 shows where."
        print(message, file=sys.stderr, flush=True)
        sys.exit(exits.CRASH)
