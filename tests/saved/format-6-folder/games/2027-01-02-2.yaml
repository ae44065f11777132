id: "2d435c7358cc8007"
date: "2027-01-02"
begun-at: "2027-01-02 18:06:47.451"
players:
  Blue:
    kingdom: |
      .
    counting: neither
    unfinished: true
  Pink:
    kingdom: |
      .
    head-start: 10
    counting: multiplies
    unfinished: true
  Small:
    kingdom: |
      .
    head-start: 15
    colour: yellow
    counting: counts
    unfinished: true
