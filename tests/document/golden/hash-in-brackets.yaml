species:
  wall: {glyph: #, colour: gray}
  door: {glyph: D}
