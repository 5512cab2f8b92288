species:
  a:
    glyph: !
