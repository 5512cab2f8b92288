world: {seed: −1}
species:
  a:
    glyph: “#”
    colour: ‘red’
    fields:
      a: −3
      b: [1, −3]
      c: (value “hi”)
      d: (≤ 1 2)
      e: (+ 1 2)
