"""The rules, as pure functions from a Game to a Result."""
