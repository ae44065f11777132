"""One module for each game or expansion, and `rules`, which combines them."""
