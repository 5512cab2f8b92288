world: {size: [3, 1], background: blank}
species:
  blank:
    glyph: "."
    fields: {age: 0}
    rules: [(set age (+ age 1))]
    events:
      click: ["(for [way [here e w]] (spawn fading way))"]
  # Reads see the old state, but for a field in its own new value.
  stale:
    fields: {a: 1, b: 0}
    rules:
      - do: [(set a 5), (set b a), (set a (+ a 1))]
  trader:
    fields: {a: 1, b: 2}
    rules:
      - set: {a: b, b: a}
  larva:
    fields: {a: 1}
    rules:
      - do: [(set a 7), (become moth c (+ a 100))]
  moth:
    fields: {a: 0, c: 0, b: (+ a c)}
  fading:
    rules: [(die)]
  ordered:
    fields: {a: 0, b: 0}
    let: {next: (+ a 1)}
    always: (set b next)
    rules:
      - {when: (> next 0), do: (set a 1)}
      - {when: (> next 0), do: (set a 2)}
  digit:
    glyphs: {field: level, chars: "123"}
    fields:
      level: {start: 1, range: [1, 3]}
      b: (* level 10)
    rules:
      - set: {level: (+ 1 (mod level 3))}
    events:
      click: [(set level 3)]
      key z: [(set level (or (with w level) 1))]
tests:
  - name: another field's value sees the state before the turn
    start: {map: s}
    expect: {that: "(= (with (cell 1 0) [a b]) [6 1])"}
  - name: set evaluates every value and then stores them
    start: {map: t}
    expect: {that: "(= (with (cell 1 0) [a b]) [2 1])"}
  - name: become keeps what was set in this turn, and starts the rest after the given fields
    start: {map: l}
    expect: {that: "(= (with (cell 1 0) [self a b c]) [moth 7 108 101])"}
  - name: a cell that is died in gets a newborn background
    start: {map: f}
    steps: 3
    expect: {that: "(= (around age anywhere) [3 2 3])"}
  - name: let and always come first, and only one rule fires
    start: {map: o}
    expect: {that: "(= (with (cell 1 0) [a b]) [1 1])"}
  - name: a map sets a field by its glyph, before the other fields
    start: {map: "123"}
    expect: {map: "231", that: "(= (around b anywhere) [10 20 30])"}
  - name: a click changes one cell, and a key all at once
    start: {map: "121"}
    steps: 0
    events: ["0:click:0,0", "0:key:z"]
    expect: {map: "132", that: (= (step) 0)}
  - name: a click may change other cells, and goes on after its own is taken
    start: []
    steps: 0
    events: ["0:click:1,0"]
    expect: {map: fff}
