"""Game files and records, read and written."""
