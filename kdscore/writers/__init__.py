"""From a result to terminal text, JSON, SVG or a game file. Writers decide nothing."""
