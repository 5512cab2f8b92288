species:
  a: *base
