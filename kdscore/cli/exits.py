"""Exit codes. Only the first two are verdicts."""

LEGAL = 0
RULE_BROKEN = 1
BAD_INPUT = 2
CRASH = 70
WRITE_FAILED = 74
INTERRUPTED = 130
PIPE_CLOSED = 141


def verdict(legal: bool) -> int:
    """Return the exit code for a legal game, or for one that breaks a rule."""
    return LEGAL if legal else RULE_BROKEN
