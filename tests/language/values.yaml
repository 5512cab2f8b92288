# The world in which values.txt and the operators' examples are evaluated.
globals:
  zero: 0
  one: 1
  two: 2
  half: 0.5
define:
  (twice v): (* 2 v)
  (nothing): (when (> one two) 1)
  (near what): (count what)
layers:
  ground: {update: scan}
  bugs: {update: random, capacity: many}
species:
  wall: {glyph: "#"}
  plant:
    glyph: "*"
    fields:
      energy: (count plant anywhere)
  eater: {}
  fox:
    glyph: F
    fields:
      energy: 10
      heading: e
      name: (value "reynard")
      history: [1, 2, 3]
      genes: [0.5, 0.25, 1]
      friends: {start: [], holds: occupants}
      coat: {colour: red, spots: 2, marks: [1, x], den: {depth: 2}}
  ant:
    layer: bugs
    fields:
      load: (count ant here)
start:
  - map: ["#*  ", "*F *", "  a "]
  - {map: a, at: [2, 2]}
