"""The terminal, JSON and SVG. These modules draw, and decide nothing."""
