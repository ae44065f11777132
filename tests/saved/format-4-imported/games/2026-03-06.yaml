id: "1e7f470653199f52"
date: "2026-03-06"
imported: true
players:
  Blue: 44
  Pink: 43
