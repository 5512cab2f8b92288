measures:
  a: (in 1 [2, 3])
  b: (* 3x 2)
  c: count(alive)
  d: (= a 'b')
  e: "#ffcc00"
  f: (value "a)
  g: (value "\q")
  h: ""
