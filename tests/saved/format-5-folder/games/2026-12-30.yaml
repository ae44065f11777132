id: ba288d80f1c840e5
date: "2026-12-30"
played: "2027-01-02 02:51:40.857"
rules: [middle-kingdom]
misplays: stand
count-first: true
result-shown: true
players:
  Blue:
    kingdom: |
      .  .  .  W  F  F
      .  W  M3 L1 W  L1
      .  W  S  L  W  L
      S  M2 C  L  L  L
      S  S  G  G  G  F
    counting: neither
  Green: |
    W1 S  W  G  L
    W  S2 W  C  W1
    L1 L  L1 F  F
    L1 F  F  F  F
    F  F  F  .  .
  Pink: |
    W  W  W1 M  G
    W  F1 W  W  W1
    F1 F  C  W  W
    F1 F  L  G1 G2
    W  G  G  G1 W
  Small:
    score: 19
    head-start: 10
    colour: red
    counting: counts
