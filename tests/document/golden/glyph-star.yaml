species:
  a:
    glyph: *
