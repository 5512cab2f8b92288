name: "Life
species:
  a: {}
