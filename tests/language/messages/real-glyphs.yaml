species:
  flat: {glyphs: {field: a, chars: ab, range: [1, 1]}, fields: {a: 0}}
  ranged: {glyphs: {field: b, chars: cd, range: [0, 1]}, fields: {b: {start: 0, range: [0, 1]}}}
  worded: {glyphs: {field: c, chars: ef, range: [0, 1]}, fields: {c: '"deep"'}}
