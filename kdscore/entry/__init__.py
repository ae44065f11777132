"""A game being entered: the changes to it, undo, and the choices for a problem or a rule."""
