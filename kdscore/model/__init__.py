"""Frozen values in the nouns of the game. Imports no other part of kdscore."""
