"""From bytes to a Game, keeping the place in the file of every square."""
