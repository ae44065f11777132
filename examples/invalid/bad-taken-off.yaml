# The domino that is to come off was laid by the rules.
players:
  Blue:
    kingdom: C W1 F
    taken-off: [[1, 2], [1, 3]]
