"""Reads kingdoms from photographs. Only `facts` can be imported without the `photo` extra."""
