date: "2026-12-25"
rules: [queendomino, the-court]
misplays: remove
players:
  Blue:
    kingdom: |
      C  T(forest) F+
      .  F1        T
    coins: 11
    towers: 3
    knights: 0
    queen: true
    unsure: [[1, 3]]
  Pink: 45
