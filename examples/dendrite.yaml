name: Dendrite
description: >
  Wandering specks stick where they touch a crystal, and it grows branches.
  This is diffusion-limited aggregation: the tips catch the specks before they reach the hollows.
  Click to plant another seed.

params:
  density: {value: 0.2, range: [0.06, 0.5], step: 0.02, doc: share of cells with a speck at the start}
  stickiness: {value: 1, range: [0.1, 1], step: 0.1, doc: chance of sticking at a touch; less makes thicker branches}

world: {size: [96, 64], neighbourhood: von-neumann, update: random, background: liquid, pace: 120}

species:
  liquid:
    glyph: " "
    colour: "#090c16"
    events:
      click: [(become crystal)]
  speck:
    glyph: "."
    colour: "#3a4766"
    rules:
      - when: (and (> (count crystal) 0) (chance stickiness))
        do: (become crystal)
      - (move (pick (neighbours)))
  crystal:
    glyph: "#"
    colour: (ramp "plasma" (+ 0.3 (* 0.7 (/ stuck-at (+ (step) 1)))))
    fields: {stuck-at: (step)}

start:
  - fill: {speck: density}
  - map: "#"

stop: (= (count speck anywhere) 0)

tests:
  - name: a speck that touches the crystal sticks
    world: {size: [5, 3]}
    start: {map: ["  .  ", "  #. ", "     "]}
    steps: 1
    expect:
      map: ["  #  ", "  ## ", "     "]
  - name: without a seed the specks wander, and none is lost
    world: {size: [21, 21]}
    start: {map: [".....", ".....", ".....", "....."], at: [0, 0]}
    steps: 100
    expect:
      that: (and (= (count speck anywhere) 20) (< (count (where (and (= self speck) (< (x) 5) (< (y) 4))) anywhere) 12))
  - name: every speck ends in one connected crystal
    world: {size: [12, 12]}
    start: [{map: "#"}, {scatter: {speck: 20}}]
    steps: 2000
    expect:
      that: (= (cluster-sizes crystal) [21])
  - name: few stick at the first touch when stickiness is low
    world: {size: [20, 3]}
    params: {stickiness: 0.1}
    start: {map: ["....................", "####################", "...................."]}
    steps: 1
    expect:
      that: (> (count speck anywhere) 22)
