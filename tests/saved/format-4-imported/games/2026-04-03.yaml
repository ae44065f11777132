id: "019e86e284f09bb9"
date: "2026-04-03"
imported: true
players:
  Blue Score: 52
  Pink Score: 47
  Blue Net Score: 83
