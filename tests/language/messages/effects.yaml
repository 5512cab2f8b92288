globals: {score: 0}
layers:
  cells: {}
  bugs: {update: scan}
species:
  bug:
    layer: bugs
    display: (do (die) "x")
    fields: {age: (move n)}
    rules:
      - when: (> (count (where (die))) 0)
        do: [(die), (move n)]
      - when: (die)
      - (become cell)
  cell:
    fields: {heat: 0}
    rules:
      - when: (> heat 0)
        do: [(move n), (spawn cell n), (with n (set heat 1)), (set score 1)]
      - (do (if (> heat 1) (die) (become cell)) (set heat 2))
each-step: [(set score (count cell)), (set score (my heat))]
stop: (set score 1)
measures: {where: (x)}
