# On a sync layer, the value that is stored in a field sees that field's latest.
world: {size: [3, 3], edges: wrap}
globals: {many: 70}
define:
  (earn amount): (set a (+ a amount))
species:
  player:
    fields: {a: 0}
    rules: ["(for [other (find-all player)] (earn 1))"]
  counter:
    fields: {a: 0}
    rules: ["(for [k (range many)] (set a (+ a 1)))"]
  grazer:
    fields: {a: 10, b: 0}
    always: (set a (- a 1))
    rules:
      - when: (= a 10)
        set: {a: (+ a 3), b: a}
  watcher:
    fields: {a: 1, b: 0}
    rules:
      - do: [(set a 5), (set a (+ (* 100 (my a)) (* 10 (with here a)) (with e a))), "(set b (let [old a] old))"]
  ranked:
    glyphs: {field: level, chars: "0123"}
    fields: {level: {start: 0, range: [0, 3]}}
    always: (set level (mod (+ level 1) 4))
    rules: [(set level (mod (+ level 1) 4))]
tests:
  - name: in a short loop
    start: {fill: {player: 1}}
    expect: {that: (= (mean (around a anywhere)) 8)}
  - name: in a long one
    start: {fill: {counter: 1}}
    steps: 2
    expect: {that: (= (mean (around a anywhere)) 140)}
  - name: after always, while a condition and another field see the old value
    start: {fill: {grazer: 1}}
    expect: {that: "(= (with (cell 1 1) [a b]) [12 10])"}
  - name: my is one's own, and with sees the state before the pass
    start: {fill: {watcher: 1}}
    expect: {that: "(= (with (cell 1 1) [a b]) [511 1])"}
  - name: in bit planes
    start: {map: ["012", "301", "230"]}
    expect: {map: ["230", "123", "012"]}
