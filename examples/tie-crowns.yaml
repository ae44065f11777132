# Equal points and territories. The first edition then compares crowns.
tiebreak: territory-then-crowns
players:
  Blue: |
    .  L  L  W  W
    .  L  L  W1 W1
    G  L  F  F  M
    G  G  C  F1 L
    .  S2 F  F  .
  Green: |
    L1 L1 W  W  F1
    F  M2 W  W  F
    G  W1 W  W  L1
    S1 S  S2 G  L1
    F1 W  C  F  F
  Pink: |
    S  W  W  G1 G
    M3 W  W  F1 F1
    L  W  W  F  F
    G1 G  W  C  F1
    W  G2 L  L  W
