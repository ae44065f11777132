"""Reads the squares and rows of a grid, for every kind of file."""
