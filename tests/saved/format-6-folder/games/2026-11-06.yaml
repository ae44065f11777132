id: fb2348f42fba9f2d
date: "2026-11-06"
imported: true
players:
  Blue: 41
  Pink: 36
