players:
  Yellow: |
    S  L  L  L1 F
    M2 L1 W  G1 G
    L  L1 L1 W  W1
    F1 F  F  C  W
    F1 W  F1 W  W
