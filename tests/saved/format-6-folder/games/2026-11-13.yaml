id: "1cfd8f472dee2091"
date: "2026-11-13"
imported: true
players:
  Blue: 33
  Pink: 38
