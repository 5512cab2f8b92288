species:
  a:
    glyph: @  # a tiger
