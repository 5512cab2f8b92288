name: Vicsek's swarm
description: >
  Each swimmer takes the mean course of those nearby, give or take some noise.
  With little noise they all come to swim one way; between 3 and 4 that order breaks down.

params:
  noise: {value: 1, range: [0, 6.3], step: 0.1, doc: "the width of the error in a course, in radians"}
  swimmers: {value: 400, range: [10, 4000], step: 10, doc: how many there are}
  sight: {value: 6, range: [1, 12], step: 1, doc: how far a swimmer sees}
  speed: {value: 0.18, range: [0, 2], step: 0.02, doc: cells a step}

world: {size: [60, 60], edges: wrap, update: sync, positions: exact, pace: 60}

define:
  (order): (distance (mean (around heading anywhere)))

species:
  swimmer:
    shape: arrow
    size: 1.5
    facing: heading
    colour: (mix (ramp "rainbow" (+ 0.5 (/ (angle heading) (* 2 pi)))) "white" 0.3)
    fields:
      heading: (polar 1 (random 0 (* 2 pi)))
    let:
      common: (sum (join [heading] (around heading (within sight))))
    rules:
      - set: {heading: (polar 1 (+ (angle common) (* noise (random -0.5 0.5))))}
        do: (move (* speed heading))

start: {scatter: {swimmer: swimmers}}

measures:
  order: (order)

charts:
  order: {lines: [order]}
  order against noise: {x: noise, y: (order)}

tests:
  - name: without noise, those who all see each other agree in one step
    world: {size: [8, 8]}
    params: {noise: 0, swimmers: 20}
    expect:
      that: (> (order) 0.999999)
  - name: in full noise they never do
    world: {size: [8, 8]}
    params: {noise: 6.3, swimmers: 40}
    steps: 5
    expect:
      that: (< (order) 0.4)
