title: Friday
rules: [middle-kingdom, harmony]
players:
  Blue: |
    .  F  F  F  F
    G  F  F  L1 L
    G2 W  F  C  L
    L  W  W1 W  M1
    L  W1 .  W  M2
  Green: |
    .  L1 W  W  S
    .  L  W  G  G
    M  G  C  S2 S1
    W1 W  W  S1 S
    F  W  W1 S  M2
  Pink: |
    G  G  .  .  .
    G  G  G1 L  L
    G2 C  G  F1 F
    W  S2 W  W  F1
    .  W  F1 F  F
  Yellow: |
    L  L  L  L1 F
    L  L1 W  G1 G
    L  L1 L1 W  W1
    F1 F  F  C  W
    F1 W  F1 W  W
