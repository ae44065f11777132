"""Reading files and typed text into a `Game`, and writing game files."""
