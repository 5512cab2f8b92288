params:
  luck: (random)
  a: b
  b: a
  kind: {value: fox, range: [0, 1]}
world: {size: [0, 5], neighbourhood: more}
species:
  fox:
    fields:
      age: {start: 0, range: [5, 1]}
      size: {start: 0, range: [0, age]}
