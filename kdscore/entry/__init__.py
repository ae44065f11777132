"""A game being entered: named operations, undo, and the choices for a problem."""
