# after dinner
title: Friday
date: "2026-12-24"
notes: "Rematch\nsoon"
rules: [harmony]
quests: [lost-corner]
tiebreak: territory-then-crowns
legend: {M: swamp, O: mine}
players:
  Grün: |
    L1     F      F1
    L      C      W
    L      mine2! S
  "No": |
    C  W1 F
entering: "No"
