name: Cyclic automaton
description: >
  Each colour is eaten by the next, and noise winds itself into spirals.
  David Griffeath's rule: the last colour is eaten by the first. Press space to scramble a tenth of the cells.

params:
  colours: {value: 11, range: [4, 16], step: 1, doc: length of the cycle; long ones may freeze before a spiral forms}

world: {size: [96, 48], edges: wrap, neighbourhood: von-neumann, background: patch, pace: 30}

define:
  (any-colour): (random-int 0 (- colours 1))
  (next-colour): (mod (+ phase 1) colours)
  (threatened): (let [eater (next-colour)] (> (count (where (= phase eater))) 0))

species:
  patch:
    glyphs: {field: phase, chars: ".,:;-=+*o%#@&8BM"}
    colour: (ramp "turbo" (/ (+ phase 0.5) colours))
    fields:
      phase: {start: (any-colour), range: [0, 15]}
    rules:
      - when: (threatened)
        set: {phase: (next-colour)}
    events:
      key space:
        - when: (chance 0.1)
          set: {phase: (any-colour)}

measures:
  # Reaches 1 once spirals have taken over.
  turning: (/ (count (where (threatened)) anywhere) (* (width) (height)))

tests:
  - name: only the next colour eats a cell, and the first eats the last
    world: {size: [7, 1], edges: wall}
    params: {colours: 4}
    start: {map: [".,,;;.:"]}
    steps: 1
    expect:
      map: [",,,;..:"]
  - name: a loop through all the colours turns for ever
    world: {size: [2, 2], edges: wall}
    params: {colours: 4}
    start: {map: [".,", ";:"]}
    steps: 41
    expect:
      map: [",:", ".;"]
  - name: a corner is no neighbour
    world: {size: [2, 2], edges: wall}
    start: {map: ["..", ".,"]}
    steps: 1
    expect:
      map: [".,", ",,"]
