species:
  a: {glyph: ab}
  b: {glyph: "\e"}
  c: {glyph: "\u200b"}
  d: {glyph: ""}
  e: {glyphs: {field: f}}
  f: {glyph: f, glyphs: {field: f, chars: ab}}
  g: "#"
