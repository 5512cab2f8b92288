species:
  a: {}
