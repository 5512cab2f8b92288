name: Orbits
description: >
  Planets circle a star under Newton's gravity, and each pulls on all the others.
  A step drifts, kicks and drifts again: this leapfrog keeps the energy from creeping away.

params:
  planets: {value: 7, range: [1, 40], step: 1, doc: how many there are}
  planet-mass: {value: 0.02, range: [0.01, 5], step: 0.01, doc: "the mass of each, where the star has 100"}
  launch: {value: 0.9, range: [0.6, 1.1], step: 0.05, doc: "their first speed, where 1 gives a circle"}
  dt: {value: 0.2, choices: [0.05, 0.2, 0.5], doc: the time that a step stands for}

globals: {first-energy: 0}

# A body that is flung out comes back on the other side, and gravity too goes the short way round.
world: {size: [80, 80], edges: wrap, positions: exact, pace: 40}

schedule: [drift, kick, drift]

define:
  (others): (find-all (other [star planet]) anywhere)
  # So that a near miss does not fling a body away.
  (softened gap): (sqrt (+ (* gap gap) 0.25))
  (pull body): (/ (* (with body mass) (to body)) (pow (softened (distance body)) 3))
  (circling-speed radius): (* radius (sqrt (/ mass (pow (softened radius) 3))))
  (potential): (- (sum (collect [body (others)] (/ (with body mass) (softened (distance body))))))
  (energy): (sum (around (* 0.5 mass (+ (dot velocity velocity) (potential))) anywhere))

species:
  star:
    glyph: "*"
    colour: gold
    size: 5
    fields: {mass: 100, velocity: (vector 0 0)}
    phases: &motion
      drift: [(move (* 0.5 dt velocity))]
      kick:
        - (set velocity (+ velocity (* dt (sum (collect [body (others)] (pull body))))))
  planet:
    glyph: o
    colour: (ramp "turbo" (/ (distance velocity) 4))
    size: 2
    lines: (find star anywhere)
    fields: {mass: planet-mass, velocity: (vector 0 0)}
    phases: *motion

setup:
  - |
    (with (spawn star (point (/ (width) 2) (/ (height) 2)))
      (for [k (range planets)]
        (let [radius (* (height) (+ 0.1 (/ (* 0.35 k) planets)))
              way (polar 1 (random 0 (* 2 pi)))]
          (spawn planet (point (+ (x) (* radius (dx way))) (+ (y) (* radius (dy way))))
                 velocity (* launch (circling-speed radius) (rotate way (/ pi 2))))))
      ; The star recoils, so that the whole stays where it is.
      (set velocity (/ (sum (around (* mass velocity) anywhere)) (- mass)))
      (set first-energy (energy)))

measures:
  energy-kept: (/ (energy) first-energy)

charts:
  energy: {lines: [energy-kept]}

tests:
  - name: a planet that is launched on a circle keeps its distance
    params: {planets: 1, launch: 1}
    steps: 100
    expect:
      that: (with (find star anywhere) (between (distance (find planet anywhere)) 7.98 8.02))
  - name: the energy stays the same
    params: {planets: 3}
    steps: 200
    expect:
      that: (between (/ (energy) first-energy) 0.99 1.01)
