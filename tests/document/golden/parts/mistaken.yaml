species:
  a: {glyf: a}
