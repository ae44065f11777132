rules: [mighty-duel]
players:
  Blue: |
    .  W  W  W  S  S1 G
    W  W  W  W  S2 S  .
    F1 F  F  W  M1 M2 W
    F1 F  F  C  L  G2 G2
    L  F  F  L  L  G1 G1
    L1 F  F  L  M2 W  W
    W  .  W1 M  M3 W  .
  Green: |
    .  S  W1 G  G  M2 L
    W1 W1 W  G  S2 S  W1
    F  L  W  W  C  S  W
    L  L  L1 F  W  S  S1
    L  L  L1 F  F1 W  G
    L  F  L1 F  F  F1 F1
    W  .  G  G  G  G  G
