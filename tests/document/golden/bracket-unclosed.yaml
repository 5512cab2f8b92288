world: {size: [3, 3]
species:
  a: {}
