world: {size: [3, 2]}
species:
  fox: {}
  frog: {}
  a: {glyphs: {field: levl, chars: "01"}, fields: {level: 0}}
  b: {glyphs: {field: level, chars: "01"}, fields: {level: 0}}
  c: {glyphs: {field: tone, chars: "01"}, fields: {tone: {start: 0, range: [0, 2]}}}
start:
  - map: |
      a?
  - map: [" f"]
  - map: [aaaa]
  - {map: aa, at: [2, 0]}
  - fill: {fxo: 0.5}
  - scatter: {fox: frog}
