id: b289eb738fff17ba
date: "2026-12-04"
imported: true
players:
  Blue: 52
  Green: 44
