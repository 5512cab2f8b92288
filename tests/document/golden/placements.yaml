start:
  - {map: O, fill: {a: 1}}
  - {at: [0, 0]}
  - {scatter: {a: 1}, at: [0, 0]}
  - fill: a
