id: "7a1e5f0c1d2e3a4b"
date: "2026-12-29"
played: "2026-12-29 18:30:05.250"
rules: [mighty-duel]
duel-inherited: true
count-first: true
result-shown: false
have-counted: [blue]
players:
  Blue:
    kingdom: |
      C  W1 F  .  .  .  .
      .  L  L  .  .  .  .
    counting: multiplies
    unfinished: true
    entered: {holes: [[2, 1], [2, 4]], ended-rows: 1}
  Pink: 12
unclaimed:
  - kingdom: |
      C  W1 F
    photo: true
    fingerprint: "00ff00ff00ff00ff"
    guessed: [[[1, 2, "W"]]]
    was-unsure:
      - reason: "hidden"
        cells: [[1, 2]]
    taken: "2026-12-29 18:20:00"
    undated: true
changed-from: |
  rules: [mighty-duel]
  duel-inherited: true
  players:
    Blue: 41
    Pink: 12
