name: Fireworks
description: >
  Rockets go up at random and burst into sparks that drift, fall and fade. Each burst has a colour of its own.
  Click the sky to send a rocket there.

params:
  launches: {value: 0.03, range: [0, 0.2], step: 0.01, doc: chance of a new rocket in each step}
  sparks: {value: 300, range: [10, 1000], step: 10, doc: particles in a burst}
  power: {value: 0.3, range: [0, 1], step: 0.05, doc: cells a step at which a burst opens}
  drag: {value: 0.985, range: [0.9, 1], step: 0.005, doc: share of its speed that a spark keeps in each step}
  gravity: {value: 0.003, range: [0, 0.02], step: 0.001, doc: downward speed gained in each step}
  life: {value: 100, range: [10, 300], step: 10, doc: steps that a spark lasts; it fades over the last tenth}

world: {size: [80, 44], update: random, positions: exact, background: sky, pace: 60}

define:
  (launch column summit): (spawn rocket (cell column (- (height) 1)) summit summit)
  (launch-anywhere): (launch (* (width) (random 0.15 0.85)) (* (height) (random 0.2 0.5)))
  # Sparks leave evenly over a sphere, which is seen from the side.
  (throw-spark tint): |
    (spawn spark here tint tint velocity (polar (* power (sqrt (- 1 (pow (random) 2)))) (random 0 (* 2 pi))))
  (tail way): (point (+ (x) (dx way)) (+ (y) (dy way)))
  (glow): (min 1 (/ (- life age) (/ life 10)))
  (light): (sum (around (glow) (find-all spark anywhere)))

species:
  sky:
    glyph: " "
    colour: "#05050f"
    events:
      click: [(launch (x) (y))]
  rocket:
    glyph: "|"
    colour: white
    shape: dot
    size: 0.6
    lines: (tail (vector 0 3))
    fields: {summit: 0}
    rules:
      - name: climb
        when: (> (floor (y)) summit)
        do: (move n)
      - name: burst
        do:
          - (let [tint (mix (ramp "rainbow" (random)) "white" 0.3)] (repeat sparks (throw-spark tint)))
          - (die)
  spark:
    glyph: "*"
    colour: (mix "#05050f" (mix tint "white" (pow 0.9 age)) (glow))
    shape: dot
    size: (- 0.5 (* 0.3 (/ age life)))
    lines: (tail (* -1 (min age 12) velocity))
    fields: {tint: (rgb 255 255 255), age: 0, velocity: (vector 0 0)}
    rules:
      - set:
          age: (+ age 1)
          velocity: (+ (* velocity drag) (vector 0 gravity))
        do: (when (or (>= age life) (not (move velocity))) (die))

setup:
  - when: (> launches 0)
    do: (launch-anywhere)

each-step:
  - when: (chance launches)
    do: (launch-anywhere)

buttons:
  Finale: [(repeat 6 (launch-anywhere))]

measures:
  light: (light)

tests:
  - name: a rocket climbs to the click and bursts into 300 sparks of one colour
    params: {launches: 0}
    events: ["0:click:40,20"]
    steps: 24
    expect:
      that: |
        (let [tints (around tint (find-all spark (cell 40 20)))]
          (and (= (count rocket anywhere) 0) (= (length tints) 300) (= (length (distinct tints)) 1)))
  - name: bursts differ in colour
    params: {launches: 0, sparks: 10}
    events: ["0:click:10,40", "0:click:30,40", "0:click:50,40", "0:click:70,40"]
    steps: 4
    expect:
      that: (> (length (distinct (around tint anywhere))) 1)
  - name: rockets go up at random
    params: {launches: 0.2, sparks: 10}
    world: {size: [20, 400]}
    steps: 150
    expect:
      that: (between (count rocket anywhere) 8 60)
  - name: drag slows a spark and gravity pulls it, by fractions of a cell
    params: {launches: 0, sparks: 10, power: 0}
    events: ["0:click:40,20"]
    steps: 26
    expect:
      that: (with (find spark anywhere) (and (between (dy velocity) 0.0059549 0.0059551) (between (y) 20.508954 20.508956)))
  - name: a burst opens no wider than drag allows
    params: {launches: 0, gravity: 0}
    events: ["0:click:40,20"]
    steps: 114
    expect:
      that: (between (max (around (x) (find-all spark anywhere))) 53 55.2)
  - name: sparks are half faded five steps from the end
    params: {launches: 0, sparks: 10}
    events: ["0:click:40,15"]
    steps: 124
    expect:
      that: (= (light) 5)
  - name: sparks are gone after 100 steps
    params: {launches: 0, sparks: 10}
    events: ["0:click:40,15"]
    steps: 129
    expect:
      that: (= (count spark anywhere) 0)
