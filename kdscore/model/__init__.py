"""Basic values, such as squares, kingdoms and players, that belong to no particular edition."""
