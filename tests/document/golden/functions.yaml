define:
  walk: 1
  (f 1): 1
  (g a a): 1
  (h): 1
  (h x): 2
