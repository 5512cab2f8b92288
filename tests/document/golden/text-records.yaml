measures:
  a: (value {a})
  b: (value {1 2})
  c: (value {a 1 a 2})
  d: |
    (value {a: 1})
