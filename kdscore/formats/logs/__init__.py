"""Many games in one file, for a season. Each layout is read by its structure."""
