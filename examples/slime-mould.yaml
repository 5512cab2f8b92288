name: Slime mould
description: >
  Specks of slime follow each other's trail, and weave a network of veins.
  Jeff Jones's model of Physarum: each sniffs ahead, left and right, and turns to the strongest scent.
  Click to wipe a hole, and watch it heal.
use: [diffusion]

params:
  density: {value: 0.15, range: [0.02, 0.4], step: 0.01, doc: specks for each cell}
  reach: {value: 5, range: [1, 15], step: 1, doc: how far ahead a speck sniffs; more makes a coarser net}
  splay: {value: 0.4, range: [0, 1.6], step: 0.1, doc: radians between its three noses}
  swerve: {value: 0.8, range: [0, 1.6], step: 0.1, doc: radians by which it turns}
  evaporation: {value: 0.1, range: [0.01, 0.5], step: 0.01, doc: share of the scent lost in each step}

world: {size: [160, 100], edges: wrap, pace: 30}

layers:
  plate: {background: agar}
  slime: {update: random, positions: exact}

define:
  (scent-at way): (with (on plate way) scent)
  (any-way): (polar 1 (random 0 (* 2 pi)))
  # How much stronger the scent is where the specks are than on the plate as a whole.
  (gathering): (/ (mean (around (scent-at here) (on slime anywhere))) (mean (around scent anywhere)))

species:
  agar:
    layer: plate
    glyphs: {field: scent, chars: " .:*#", range: [0, 5]}
    colour: (ramp "inferno" (/ scent (+ scent 2.5)))
    fields: {scent: 0}
    rules:
      - set: {scent: (fade (spread scent (around scent) 0.6) evaporation)}
    events:
      click:
        - (for [way (join [here] (disc 12))] (with way (set scent 0)))
  speck:
    layer: slime
    glyph: o
    colour: lightyellow
    shape: dot
    size: 0.4
    fields: {heading: (any-way)}
    let:
      side: (max-by [k [-1 0 1]] (scent-at (* reach (rotate heading (* k splay)))))
    rules:
      - set: {heading: (rotate heading (* side swerve))}
        do: |
          (if (find (other speck) heading)
              (set heading (any-way))
              (do (move heading) (with (on plate here) (set scent (+ scent 1)))))

start:
  scatter: {speck: (* density (width) (height))}

measures:
  gathering: (gathering)

charts:
  gathering: {lines: [gathering]}

tests:
  - name: the specks gather on their trails
    world: {size: [24, 20]}
    steps: 40
    expect:
      that: (> (gathering) 2)
  - name: those that cannot turn stay spread out
    world: {size: [24, 20]}
    params: {swerve: 0}
    steps: 40
    expect:
      that: (< (gathering) 2)
