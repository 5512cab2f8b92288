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

globals: {rounds: 0, goal: nobody}

world: {size: [60, 20], pace: 10}

layers:
  track: {background: turf}
  runners: {update: random, positions: exact}

define:
  (critters): (find-all critter anywhere)
  (speeds): (around speed (critters))
  (scaled base factor): (clamp (* base factor) 0.1 top-speed)
  (place-food spot): (do (with goal (die)) (set goal (spawn food spot)))
  (judge): |
    (cond (= left 0) (set speed (scaled speed (+ 1 prize)))
          (> left (* hopeless (width))) (die)
          (> left (* lagging (width))) (set speed (scaled speed (- 1 prize))))

species:
  turf:
    layer: track
    glyph: " "
    colour: (cond (= (x) 0) "#44543f" (= (mod (y) 2) 0) "#10240f" "#162e14")
    events:
      click: [(place-food here)]
  food: {layer: track, glyph: "*", display: 🍎, colour: red, shape: dot, size: 1.5}
  critter:
    layer: runners
    glyph: ">"
    colour: (mix "deepskyblue" "yellow" (/ speed top-speed))
    shape: arrow
    size: 1.5
    facing: (to goal)
    lines: lane
    fields:
      speed: (random 0.5 1)
      lane: (point (x) (y))
      left: (width)
    rules:
      - name: eat
        when: (<= (distance goal) speed)
        set: {left: 0}
        do: [(move goal), (with goal (die))]
      - name: run
        when: goal
        do: [(move (* speed (unit (to goal)))), (set left (distance goal))]

setup:
  - do:
      - (place-food (cell (- (width) 2) (/ (height) 2)))
      - (for [row (range (height))] (spawn critter (cell 0 row)))

each-step:
  - name: the food is eaten, so the next round starts
    when: (not goal)
    do:
      - (for [one (critters)] (with one (judge)))
      - (for [one (critters)] (with one (move lane)))
      - |
        (let [parents (speeds)]
          (for [row (range (height))]
            (when (not (find critter (cell 0 row)))
              (spawn critter (cell 0 row) speed (scaled (pick parents) (normal 1 mutation))))))
      - (place-food (cell (- (width) 2) (random-int 0 (- (height) 1))))
      - (set rounds (+ rounds 1))

measures:
  mean-speed: (mean (speeds))
  fastest: (max (speeds))
  slowest: (min (speeds))

charts:
  speed: {lines: [fastest, mean-speed, slowest]}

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
