name: Brian's Brain
description: >
  Cells fire, rest and fire again, and nearly every pattern flies.
  Brian Silverman's rule. Click to scatter sparks.

params:
  density: {value: 0.2, range: [0, 0.6], step: 0.05, doc: share of cells firing at the start}

world: {size: [96, 48], edges: wrap, background: ready, pace: 30}

species:
  ready:
    glyph: " "
    colour: "#070b1a"
    rules:
      - when: (= (count firing) 2)
        do: (become firing)
    events:
      click:
        - (for [way (disc 3)] (when (chance 0.4) (with way (become firing))))
  firing:
    glyph: O
    colour: white
    rules: [(become resting)]
  resting:
    glyph: "."
    colour: royalblue
    rules: [(become ready)]

start:
  fill: {firing: density}

measures:
  activity: (/ (count firing anywhere) (* (width) (height)))

tests:
  - name: the smallest ship flies a cell a step
    world: {size: [7, 4]}
    start: {map: [".O", ".O"], at: [0, 1]}
    steps: 4
    expect:
      map: ["       ", "    .O ", "    .O ", "       "]
  - name: two firing neighbours fire a cell, but one or three do not
    world: {size: [7, 3]}
    start: {map: [OOO]}
    steps: 1
    expect:
      map: ["  O O  ", "  ...  ", "  O O  "]
