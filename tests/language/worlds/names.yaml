use: [elife]
params: {s: 3}
define:
  (abs v): 42
  (peek): energy
world: {update: scan}
species:
  probe:
    glyph: "?"
    fields: {x: 5, energy: 0}
    let: {energy: 1}
    rules:
      - set: {x: (+ x (x) energy (peek) (abs 1) s)}
tests:
  - name: locals hide fields but not in a function, and a function hides an operator
    start: {map: " ?"}
    expect: {that: (= (with (cell 1 0) x) 52)}
  - name: a param hides a direction only in its own file
    start: {map: ["###", "#o#", "###"]}
    expect: {that: (= (with (cell 1 1) heading) south)}
