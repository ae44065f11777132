# A photo left one square in doubt, and nobody has confirmed it.
players:
  Blue:
    kingdom: C W1 F
    unsure: [[1, 2]]
