id: "73cb0b74ab2efe42"
date: "2027-01-02"
begun-at: "2027-01-02 18:05:32.515"
players:
  Green:
    kingdom: |
      W  M3 C  F  F  F
      .  .  .  .  .  W1
    taken-off: [[1, 1], [1, 2]]
  Blue: |
    C  G2 W  .  .
  Pink:
    score: 2x3+4
    head-start: 10
