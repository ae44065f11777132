"""The terminal, JSON, SVG and PNG. These modules draw, and decide nothing."""
