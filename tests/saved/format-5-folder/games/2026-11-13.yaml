id: "26a21297c523a0f9"
date: "2026-11-13"
imported: true
players:
  Blue: 38
  Pink: 38
