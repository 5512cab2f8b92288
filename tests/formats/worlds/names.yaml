name: "Names: what they mean # depends on the file"
description: |
  Fields named like directions, and functions named like operators.

    An indented line.
use: parts/compass.yaml

define:
  (pair a b): (+ a b)
  (add a b): (* a b)
  (list a): (+ a 100)
  (condition.Equal a b): false
  (twice twice): (let [twice (* twice 2)] twice)

globals:
  kept: (+ (dx w) (words) (pair 1 2) (add 3 4) (list 1) (twice 4) (length ["sum" "b" "c"]))

world: {size: [9, 7], edges: [wrap, wall], update: random, neighbourhood: [n, ne, (offset -2 1)]}

species:
  walker:
    glyph: "#"
    fields: {s: 5, e: 1, x: 2, heading: (downwards)}
    let:
      wall: (find empty)
    rules:
      - name: never
        when: (condition.Equal 1 1)
      - set:
          heading: (if (chance 0.5) (by-field) (eastwards))
          s: (+ (shadowed s) e x (sum (collect [x (range 3)] (* x (field x)))))
        do: (if (= (mod s 2) 0) (move heading) (move wall))
  wall: {glyph: "|"}

start:
  scatter: {walker: 9, wall: 3}
