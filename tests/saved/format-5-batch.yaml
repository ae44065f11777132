id: "18caac568c191a8d"
date: "2027-01-02"
played: "2027-01-02 12:50:09.709"
players:
  Blue:
    kingdom: |
      .
    unfinished: true
  Pink:
    kingdom: |
      .
    unfinished: true
unclaimed:
  - kingdom: |
      C  W1 F
    photo: true
    fingerprint: "b84031d774417342"
    taken: "2026-03-06 18:00:00"
  - kingdom: |
      C  L1 F
      .  L  L
    photo: true
    fingerprint: "a9d59d6dc95364c4"
    taken: "2026-03-06 18:01:00"
  - kingdom: |
      C  M3 W
    photo: true
    fingerprint: "8d870efe2d44b8f1"
    taken: "2026-03-06 18:02:00"
  - kingdom: |
      C  L1 F
      .  L  L
    photo: true
    fingerprint: "fdf202ec35453e2e"
    taken: "2026-03-08 11:00:00"
  - kingdom: |
      C  M3 W
    photo: true
    fingerprint: "1c3444dc8bc94f87"
    taken: "2026-03-08 11:01:00"
  - kingdom: |
      C  W1 F
    photo: true
    fingerprint: "0453b1e61021c0a7"
    taken: "2027-01-02 12:50:09.706878"
    undated: true
