name: Snowflake
description: >
  Vapour drifts over a hexagonal grid and freezes into a six-armed crystal.
  Clifford Reiter's model: ice, and the air that touches it, keep all the water that reaches them.

params:
  humidity: {value: 0.5, range: [0.3, 0.9], step: 0.05, doc: "water in the air, where 1 freezes"}
  frost: {value: 0.001, range: [0, 0.02], step: 0.0005, doc: water that settles on the crystal in a step; more makes plates}

world: {size: [71, 71], neighbourhood: hex, background: air, pace: 60}

define:
  (radius): (floor (/ (- (min (width) (height)) 1) 2))
  (from-centre): |
    (let [across (- (x) (floor (/ (width) 2)))
          down   (- (y) (floor (/ (height) 2)))]
      (max (abs across) (abs down) (abs (- across down))))
  (sticky): (or (= self ice) (> (count ice) 0))
  (vapour): (if (sticky) 0 water)
  (reach): (max (around (when (= self ice) (from-centre)) anywhere))

species:
  air:
    glyph: " "
    colour: (mix "black" "#0a1428" (/ water humidity))
    fields: {water: humidity}
    let:
      kept: (if (sticky) (+ water frost) (/ water 2))
      gathered: (+ kept (/ (sum (around (vapour))) 12))
    rules:
      # The air beyond a hexagon stays as it is, and feeds all six arms alike.
      - when: (>= (from-centre) (radius))
        set: {water: humidity}
      - when: (>= gathered 1)
        do: (become ice frozen-at (step))
      - set: {water: gathered}
    events:
      click: [(become ice frozen-at (step))]
  ice:
    glyph: "*"
    colour: (mix "white" "deepskyblue" (/ (- (step) frozen-at) (+ (step) 1)))
    fields: {frozen-at: 0}

start:
  map: "*"

stop: (>= (reach) (- (radius) 3))

measures:
  reach: (reach)

tests:
  - name: the six neighbours freeze first
    world: {size: [15, 15]}
    steps: 12
    expect:
      that: (= 7 (count ice anywhere) (+ 1 (with (cell 7 7) (count ice))))
  - name: six equal arms grow, with open air between them
    world: {size: [31, 31]}
    steps: 100
    expect:
      that: |
        (with (cell 15 15)
          (and (all [way (neighbours)] (= (count ice (ray way 15)) (reach)))
               (> (reach) 6)
               (= (look (offset 6 3)) air)))
  - name: frost thickens the crystal
    world: {size: [21, 21]}
    params: {frost: 0.02}
    steps: 40
    expect:
      that: (between (count ice anywhere) 65 85)  # 25 without frost
