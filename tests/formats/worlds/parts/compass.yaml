params:
  w: 3

define:
  (downwards): s
  (eastwards): (let [east 1] (if (> east 0) e n))
  (shadowed s): (+ s w)
  (by-field): (field s)
  (never-used): (hook-that-worlds-may-define 1)
  # Data here, though the world will have a function of this name.
  (words): [length, [pair, "b"]]
