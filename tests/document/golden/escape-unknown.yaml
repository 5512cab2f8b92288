species:
  a:
    glyph: "\q"
