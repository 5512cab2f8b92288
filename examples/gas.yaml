name: A gas
description: >
  Molecules start at one speed, and collisions spread their speeds into Maxwell's curve.
  They are hard discs in a box, and no bounce gains or loses energy.

params:
  molecules: {value: 500, range: [10, 3000], step: 10, doc: how many there are}
  diameter: {value: 1.2, range: [0.2, 3], step: 0.1, doc: "of a molecule, in cells"}
  first-speed: {value: 0.2, range: [0.05, 0.5], step: 0.05, doc: cells a step at the start}

world: {size: [80, 50], update: random, positions: exact, pace: 60}

schedule: [collide, fly]

define:
  (speeds): (around (distance velocity) anywhere)
  (energy): (mean (around (/ (dot velocity velocity) 2) anywhere))
  # Two that are closing trade the parts of their velocities that lie along the line between them.
  (bounce-off other): |
    (let [line    (unit (to other))
          closing (dot line (- velocity (with other velocity)))]
      (when (> closing 0)
        (set velocity (- velocity (* closing line)))
        (with other (set velocity (+ velocity (* closing line))))))
  (rebound at speed room): (if (< 0 (+ at speed) room) speed (- speed))
  (rescale factor): (with-each molecule (set velocity (* factor velocity)))

species:
  molecule:
    glyph: o
    colour: (ramp "turbo" (+ 0.1 (* 0.35 (/ (distance velocity) first-speed))))
    shape: dot
    size: diameter
    fields:
      velocity: (polar first-speed (random 0 (* 2 pi)))
    phases:
      collide:
        - (for [one (find-all molecule (within diameter))] (bounce-off one))
      fly:
        - set:
            velocity: (vector (rebound (x) (dx velocity) (width)) (rebound (y) (dy velocity) (height)))
          do: (move velocity)

start: {scatter: {molecule: molecules}}

buttons:
  Heat: [(rescale 1.25)]
  Cool: [(rescale 0.8)]

measures:
  energy: (energy)
  mean-speed: (mean (speeds))

charts:
  speeds: {histogram: (speeds), bins: 20}
  mean speed: {lines: [mean-speed]}

tests:
  - name: the speeds spread, and the energy stays
    world: {size: [12, 10]}
    params: {molecules: 30}
    steps: 60
    expect:
      that: (and (> (sd (speeds)) 0.05) (< (abs (- (energy) 0.02)) 1e-12))
  - name: heating by a quarter of the speed adds 56% to the energy
    params: {molecules: 10}
    events: ["0:button:Heat"]
    steps: 0
    expect:
      that: (< (abs (- (energy) 0.03125)) 1e-12)
