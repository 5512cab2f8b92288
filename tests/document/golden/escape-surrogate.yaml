species:
  a:
    glyph: "\ud83e\udd8a"
