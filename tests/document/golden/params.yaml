params:
  a: {range: [0, 1]}
  b: {value: 1, range: [2, 0], step: 0}
  c: 1e999
