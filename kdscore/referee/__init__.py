"""The rules of play, as pure functions. They return facts, never sentences."""
