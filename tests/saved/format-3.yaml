date: "2026-12-25"
rules: [queendomino]
players:
  Blue:
    kingdom: |
      C  W1 F
      .  L  L
    photo: true
    unsure:
      - reason: "close-call"
        cells: [[1, 2]]
        readings: [[[1, 2, "W"]], [[1, 2, "G1"]]]
    guessed: [[[2, 3, "F"]]]
  Pink:
    score: 1
    queen: true
winner: Pink
