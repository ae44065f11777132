# Blue held the lowest domino, and so picks first.
players: [Blue, Green, Pink]
draft:
  - - {player: Blue, domino: 1, at: [[0, 1], [0, 2]]}
    - {player: Green, domino: 3, at: [[0, 1], [0, 2]]}
    - {player: Pink, domino: 7, at: [[0, 1], [0, 2]]}
  - - {player: Green, domino: 24, at: [[1, 0], [2, 0]]}
    - {player: Blue, domino: 19, at: [[1, 0], [2, 0]]}
    - {player: Pink, domino: 30, at: [[1, 0], [2, 0]]}
