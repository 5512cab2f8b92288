name: Traffic
description: >
  Jams form on a ring road with no cause but dawdling, and creep backward.
  Nagel and Schreckenberg's model, in which all cars move at once. Click a car to make it brake.

params:
  density: {value: 0.2, range: [0, 1], step: 0.01, doc: share of the road that holds a car}
  top-speed: {value: 5, range: [1, 9], step: 1, doc: cells a step}
  dawdle: {value: 0.25, range: [0, 1], step: 0.05, doc: chance of slowing for no reason}

world: {size: [200, 1], edges: wrap, update: sync, background: road, pace: 10}

define:
  (flow): (/ (sum (around speed anywhere)) (width))

species:
  road: {glyph: ".", colour: "#14161c"}
  car:
    glyphs: {field: speed, chars: "0123456789"}
    colour: (ramp "turbo" (- 0.9 (* 0.6 (/ speed top-speed))))
    fields:
      speed: {start: 0, range: [0, top-speed]}
    let:
      gap: (- (or (distance (nearest car (ray e top-speed))) (+ top-speed 1)) 1)
      next: (max 0 (- (min (+ speed 1) top-speed gap) (if (chance dawdle) 1 0)))
    rules:
      - set: {speed: next}
        do: (move (offset next 0))
    events:
      click: [(set speed 0)]

start: {scatter: {car: (* density (width))}}

measures:
  flow: (flow)

charts:
  flow: {lines: [flow]}
  speeds: {histogram: (around speed anywhere), bins: 6}

tests:
  - name: a queue leaves from the front, one car a step
    world: {size: [14, 1]}
    params: {dawdle: 0}
    start: {map: ["000..........."]}
    steps: 3
    expect: {map: [".1..2...3....."]}
  - name: without dawdling, the flow settles at 1 - density
    world: {size: [40, 1]}
    params: {dawdle: 0, density: 0.25}
    steps: 40
    expect:
      that: (= (flow) 0.75)
