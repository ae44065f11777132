id: b78fcdc16c136ba0
date: "2026-03-06"
imported: true
players:
  Blue: 44
  Pink: 43
