gridrule: 1

params:
  nobody: 3
  within: 2

world:
  size: [6, 4]
  seed: 2
  update: random

species:
  a:
    glyph: a
    fields:
      id: (x)
      angle: 0
      to: n
      me: 2
    rules:
      - (set angle (+ id angle nobody within me (dx to)))

start:
  - fill: {a: 0.4}
