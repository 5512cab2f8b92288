species:
  a:
    glyph: ,
