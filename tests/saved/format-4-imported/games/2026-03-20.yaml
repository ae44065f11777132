id: ecbcdfbf4c8aaa1c
date: "2026-03-20"
imported: true
players:
  Blue: 30
  Pink:
    score: 31
    head-start: 5
