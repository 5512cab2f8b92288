measures:
  a: (+ 1 (* 2 3)
  b: (+ 1 2))
  c: (in 1 [2 3)
  d: ()
  e: (1 + 2)
  f: ((count alive))
