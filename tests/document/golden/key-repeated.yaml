name: a
species:
  a: {colour: red, color: blue}
  a: {}
name: b
