species:
  water: {glyph: ~}
  pipe:
    glyph: |
  arrow:
    glyph: >
  nothing:
    glyph:
