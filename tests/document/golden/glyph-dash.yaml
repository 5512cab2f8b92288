species:
  a:
    glyph: -
