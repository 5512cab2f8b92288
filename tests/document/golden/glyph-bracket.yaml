species:
  a:
    glyph: [
    colour: red
