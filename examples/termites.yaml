name: Termites
description: >
  Termites gather scattered wood chips into piles, with no plan and no leader.
  Each wanders, picks up a chip that it meets, and puts it down beside the next. After Mitchel Resnick.

params:
  colony: {value: 150, range: [1, 500], step: 1, doc: how many termites there are}
  litter: {value: 0.2, range: [0.05, 0.5], step: 0.05, doc: share of the ground with a chip}

world: {size: [96, 64], edges: wrap, pace: 300}

layers:
  ground: {background: soil}
  insects: {update: random, positions: exact}

define:
  (piles): (length (cluster-sizes chip))

species:
  soil: {layer: ground, glyph: " ", colour: "#17110c"}
  chip: {layer: ground, glyph: "#", colour: burlywood}
  termite:
    layer: insects
    glyph: t
    colour: (if laden "orangered" "white")
    shape: arrow
    size: 1.4
    facing: heading
    fields: {heading: (polar 1 (random 0 (* 2 pi))), laden: false, unloading: false, leaving: 0}
    let:
      wood: (find chip here)
    rules:
      - name: walk away
        when: (> leaving 0)
        set: {leaving: (- leaving 1)}
        do: (move heading)
      - name: pick up
        when: (and wood (not laden))
        set: {laden: true, leaving: 20}
        do: (with wood (die))
      - name: put down on the first free ground
        when: (and unloading (spawn chip here))
        set: {laden: false, unloading: false, leaving: 20}
      - name: wander
        set: {heading: (rotate heading (random -0.8 0.8)), unloading: (if wood laden false)}
        do: (move heading)

start:
  scatter: {chip: (* litter (width) (height)), termite: colony}

measures:
  piles: (piles)
  biggest: (max (cluster-sizes chip))

charts:
  piles: {lines: [piles]}

tests:
  - name: some 25 piles become fewer, and no chip is lost
    world: {size: [20, 15]}
    params: {colony: 10}
    steps: 600
    expect:
      that: (and (< (piles) 17) (= 60 (+ (count chip anywhere) (count (where laden) (on insects anywhere)))))
