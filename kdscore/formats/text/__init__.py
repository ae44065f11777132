"""Decides which lines of a text file or a spreadsheet are rows, names or settings."""
