description: A point at the centre of a cell stays a point when it is stored.
world: {update: random, positions: exact}
species:
  snail:
    fields: {home: (point (x) (y))}
    rules: [(move (vector 0.25 0))]
tests:
  - start: {map: ["s  "]}
    expect:
      that: (with (find snail anywhere) (and (!= home (point (x) (y))) (= (with home (x)) 0.5) (= (x) 0.75)))
