"""Squares and rows, whatever file they stand in."""
