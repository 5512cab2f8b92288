measures:
  a: energy > 15
  b: count alive
  c: (die) (die)
  d: 1 2
