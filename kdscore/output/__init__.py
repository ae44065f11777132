"""Output for the terminal, and as JSON, SVG and PNG. These modules only show results."""
