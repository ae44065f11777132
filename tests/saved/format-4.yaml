id: "5f0c1d2e3a4b6978"
date: "2026-12-25"
rules: [queendomino]
frame: 5
count-first: true
imported: true
players:
  Blue:
    kingdom: |
      C  W1 F
      .  L  L
    photo: true
    looked-like: [[[1, 2, "G1"]]]
  Pink Team:
    kingdom: |
      C  T  .  .  .
    head-start: 10
    colour: pink
    unfinished: true
  Green:
    kingdom: |
      .
    unfinished: true
unclaimed:
  - kingdom: |
      C  M3 W
    photo: true
    unsure:
      - reason: "close-call"
        cells: [[1, 2]]
        readings: [[[1, 2, "M2"]]]
    taken: "2026-12-25 18:30:05"
winner: [Blue, Green]
