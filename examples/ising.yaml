name: Ising magnet
description: >
  Spins copy their neighbours while heat shakes them, and a magnet forms below 2.27 degrees.
  Each spin in turn is drawn afresh from the Boltzmann distribution (the heat-bath rule).

params:
  temperature: {value: 2, range: [0.1, 5], step: 0.05, doc: in units of the coupling; the critical point is 2.269}
  pull: {value: 0, range: [-1, 1], step: 0.05, doc: "an outside magnetic field; above 0, it favours up"}
  share-up: {value: 0.5, range: [0, 1], step: 0.05, doc: share of spins that start up}

# Under `sync`, neighbours would copy each other at the same moment, and blink as a checkerboard.
world: {size: [96, 48], edges: wrap, neighbourhood: von-neumann, update: random, background: down, pace: 10}

define:
  (spin): (if (= self up) 1 -1)
  (neighbour-spins): (- (count up) (count down))
  (settle): |
    (let [gain (* 2 (+ (neighbour-spins) pull))]
      (become (if (chance (/ 1 (+ 1 (exp (- (/ gain temperature)))))) up down)))
  (mean-spin): (mean (around (spin) anywhere))
  (mean-energy): (mean (around (* -1 (spin) (+ (/ (neighbour-spins) 2) pull)) anywhere))

species:
  down: {glyph: ".", colour: "#16224a", rules: [(settle)]}
  up: {glyph: "#", colour: orange, rules: [(settle)]}

start:
  fill: {up: share-up}

measures:
  magnetisation: (mean-spin)
  energy: (mean-energy)

tests:
  - name: a cold magnet keeps Onsager's magnetisation, 0.970 at 1.7 degrees
    world: {size: [48, 48]}
    params: {temperature: 1.7, share-up: 1}
    steps: 12
    expect:
      that: (between (mean-spin) 0.92 0.997)
  - name: a hot one loses it, and has Onsager's energy, -0.557 at 4 degrees
    world: {size: [48, 48]}
    params: {temperature: 4, share-up: 1}
    steps: 20
    expect:
      that: (and (< (abs (mean-spin)) 0.25) (between (mean-energy) -0.73 -0.39))
  - name: an outside field turns it round
    world: {size: [24, 24]}
    params: {pull: -1, share-up: 1}
    steps: 30
    expect:
      that: (< (mean-spin) -0.9)
