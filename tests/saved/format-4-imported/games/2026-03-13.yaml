id: d85625abcd663cf3
date: "2026-03-13"
imported: true
players:
  Blue: 9
  Pink: 41
