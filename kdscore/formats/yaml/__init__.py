"""Reading and writing game files and move-by-move records in YAML."""
