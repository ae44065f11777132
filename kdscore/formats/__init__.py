"""Files and typed text, read into a `Game`, and game files written back."""
