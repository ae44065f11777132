"""The phone page: routes, templates and one script for an entry. It needs the `photo` extra."""
