id: "2eee11936de65f8b"
date: "2026-05-01"
imported: true
players:
  Blue: 5
  Anonymous player: 6
