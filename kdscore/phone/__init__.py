"""The phone page: routes, templates and scripts for entering a game. It needs the `photo` extra."""
