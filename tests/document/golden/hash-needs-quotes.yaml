species:
  wall:
    glyph: #
    colour: #ffcc00
  door:
    glyph: #  # the same again
    fields:
      tint: #00ff00
name: Rule #110
