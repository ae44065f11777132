"""Values that know no particular game."""
