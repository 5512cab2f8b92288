name: The race
description: >
  Critters race for one piece of food, and their speed evolves. The winner gets faster, laggards get slower or are
  removed, and the survivors' mutated young fill the free lanes for the next round. Click to move the food.

params:
  prize: {value: 0.1, range: [0, 0.5], step: 0.05, doc: share of its speed that the winner gains and a laggard loses}
  lagging: {value: 0.15, range: [0, 1], step: 0.05, doc: share of the track left to run that makes a laggard}
  hopeless: {value: 0.3, range: [0, 1], step: 0.05, doc: share of the track left to run that removes a critter}
  mutation: {value: 0.08, range: [0, 0.5], step: 0.02, doc: how far a child's speed strays from its parent's}
  top-speed: {value: 4, range: [1, 10], step: 1, doc: the most cells that anyone runs in a step}

globals: {rounds: 0, food-x: (- (width) 2), food-y: (floor (/ (height) 2))}

world: {size: [60, 20]}

layers:
  track: {background: turf}
  runners: {update: random, capacity: many}

define:
  (critters): (find-all critter anywhere)
  (speeds): (around speed (critters))
  (gap): (sqrt (+ (pow (- food-x px) 2) (pow (- food-y py) 2)))
  (scaled factor): (clamp (* speed factor) 0.1 top-speed)
  (place-food column row): |
    (do (with (cell food-x food-y) (die))
        (set food-x column)
        (set food-y row)
        (spawn food (cell column row)))
  (judge): |
    (cond fed (set speed (scaled (+ 1 prize)))
          (> (gap) (* hopeless (width))) (die)
          (> (gap) (* lagging (width))) (set speed (scaled (- 1 prize))))
  (line-up): (do (set fed false) (set px 0) (set py lane) (move (cell 0 lane)))

species:
  turf:
    layer: track
    glyph: " "
    colour: (if (= (mod (y) 2) 0) "#10240f" "#162e14")
    events:
      click: [(place-food (x) (y))]
  food: {layer: track, glyph: "*", display: 🍎, colour: red}
  critter:
    layer: runners
    glyph: ">"
    display: 🐁
    colour: (mix "deepskyblue" "yellow" (/ speed top-speed))
    fields: {speed: (random 0.5 1), lane: (y), px: (x), py: (y), fed: false}
    let:
      stride: (if (> (gap) speed) (/ speed (gap)) 1)  # A share of the way to the food.
    rules:
      - set:
          px: (+ px (* stride (- food-x px)))
          py: (+ py (* stride (- food-y py)))
        do:
          - (move (cell (round px) (round py)))
          - (when (with (find food here) (die)) (set fed true))

setup:
  - do:
      - (place-food food-x food-y)
      - (for [row (range (height))] (spawn critter (cell 0 row)))

each-step:
  - name: the food is eaten, so the next round starts
    when: (= (count food (cell food-x food-y)) 0)
    do:
      - (for [one (critters)] (with one (judge)))
      - (for [one (critters)] (with one (line-up)))
      - |
        (let [parents (speeds)]
          (for [row (range (height))]
            (when (= (count critter (cell 0 row)) 0)
              (spawn critter (cell 0 row) speed (clamp (* (pick parents) (normal 1 mutation)) 0.1 top-speed)))))
      - (place-food (- (width) 2) (random-int 0 (- (height) 1)))
      - (set rounds (+ rounds 1))

measures:
  mean-speed: (mean (speeds))
  fastest: (max (speeds))
  slowest: (min (speeds))

tests:
  - name: nobody wins before the food can be reached
    steps: 57
    expect:
      that: (and (= rounds 0) (< (max (speeds)) 1) (= (count critter (cell 0 10)) 0))
  - name: a lone winner gets faster every round
    world: {size: [4, 1]}
    params: {prize: 0.5}
    steps: 20
    expect:
      that: (and (> rounds 10) (= (speeds) [4]))
  - name: a laggard gets slower
    world: {size: [20, 2]}
    params: {prize: 0.5, lagging: 0, hopeless: 1}
    steps: 40
    expect:
      that: (< (min (speeds)) 0.5)
  - name: mutation alone makes speed evolve
    world: {size: [20, 12]}
    params: {prize: 0, mutation: 0.2, hopeless: 0.1}
    steps: 200
    expect:
      that: (> (mean (speeds)) 1.2)
  - name: speed evolves, and every lane is filled again
    world: {size: [20, 12]}
    steps: 300
    expect:
      that: (and (> (mean (speeds)) 1) (= (count critter anywhere) 12) (= (count food anywhere) 1))
  - name: without prizes or mutation, the slow die out and none gets faster
    world: {size: [20, 6]}
    params: {prize: 0, mutation: 0, hopeless: 0}
    steps: 200
    expect:
      that: (and (< (- (max (speeds)) (min (speeds))) 0.1) (< (max (speeds)) 1))
  - name: a click moves the food
    events: ["0:click:30,3"]
    steps: 0
    expect:
      that: (and (= (look (cell 30 3)) food) (= (count food anywhere) 1))
