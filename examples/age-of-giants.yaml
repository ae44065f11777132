rules: [age-of-giants]
quests: [local-business-wheat, folie-des-grandeurs]
players:
  Blue: |
    L1 F2 G1 L  L
    F  F  L1 L1 L
    F  F  W  W  W
    L  C  M2 W  S2
    W  .  M3 W  .
  Green: |
    .  M  G  W  W
    W  M2 C  W  W
    S  S1 W  L  W
    S1 L  F1! F1 G
    G  G2 G  F1 .
  Pink: |
    S1 S  S  S  .
    G2 M2! C  F  F
    G  G  G  W1 W1
    F  G  G1 W  S
    F  F  G2 W  .
  Yellow: |
    S2 G  G  .  .
    W1 W  G  F  .
    F  M1 C  L1! L
    S  G  G  L  L
    .  W  L  L  L
  Brown: |
    .  F  L  W  F1
    F  F  L  W1 F
    L1! L1 L1 W  F
    G1 L2 C  W  F1
    .  F1 W  W  F
