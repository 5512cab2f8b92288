name: Lenia
description: >
  Life made smooth in space, time and state, where soft creatures swim.
  Bert Chan's model: a cell grows when the mass on a ring around it is near `ideal`, and fades otherwise.
  Click to add a blot of mass.

params:
  radius: {value: 10, range: [9, 16], step: 1, doc: "of the ring, in cells; creatures scale with it"}
  ideal: {value: 0.15, range: [0.1, 0.3], step: 0.005, doc: the mass on the ring at which a cell grows fastest (mu)}
  tolerance: {value: 0.017, range: [0.01, 0.04], step: 0.001, doc: how far from that it still grows (sigma)}
  pace: {value: 0.1, range: [0.02, 0.5], step: 0.02, doc: the most that a cell changes in a step (dt)}
  veer: {value: 0, range: [0, 180], step: 5, doc: degrees between the creatures' courses; above 0 they may collide}

world: {size: [(* 8 radius), (* 4 radius)], edges: wrap, background: tissue, pace: 30}

define:
  (bell at centre spread): (exp (* -0.5 (pow (/ (- at centre) spread) 2)))
  (weight way): (bell (/ (distance way) radius) 0.5 0.15)
  (ring-mass): |
    (/ (sum (collect [way (disc radius)] (* (weight way) (with way mass))))
       (sum (collect [way (disc radius)] (weight way))))
  # Each square four radii wide starts with an egg: a faint shell, and a yolk a little off its centre.
  (in-square at): (- (mod (/ at radius) 4) 2)
  (egg at angle): |
    (+ (* 0.3 (bell (distance at) 0.8 0.15))
       (* 1.05 (bell (distance (- at (polar 0.35 angle))) 0 0.2)))
  (course): (* (/ pi 180) (+ 30 (* veer (floor (/ (x) radius 4)))))

species:
  tissue:
    glyphs: {field: mass, chars: " .:-=+*#%@", range: [0, 1]}
    colour: (ramp "inferno" mass)
    fields:
      mass: (min 1 (egg (vector (in-square (x)) (in-square (y))) (course)))
    let:
      growth: (- (* 2 (bell (ring-mass) ideal tolerance)) 1)
      grown: (clamp (+ mass (* pace growth)) 0 1)
    rules:
      - set: {mass: grown}
    events:
      click:
        - (for [way (join [here] (disc (/ radius 2)))] (with way (set mass (random))))

measures:
  total-mass: (sum (around mass anywhere))

tests:
  - name: an egg hatches, and the creature swims off whole
    world: {size: [32, 30]}
    params: {radius: 9}
    steps: 32
    expect:
      that: |
        (let [total  (sum (around mass anywhere))
              middle (/ (sum (around (* mass (x)) anywhere)) total)]
          (and (between total 35 39) (between middle 11 15)))  ; it began at x = 18
