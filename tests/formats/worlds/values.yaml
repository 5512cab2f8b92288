name: Every type of value
params:
  tiny: 5e-324
  huge: {value: 1.7976931348623157e308, range: [0, 1.7976931348623157e308], step: 0.1}
  third: 0.30000000000000004
  zero: -0.0
  heads: (list "count" "mod" "basic.Nothing")
  shape: {value: {start: [add, 1], "odd key": null}}

globals:
  label: (value "it's a \"text\":\t# \\ 🦊")
  quoted: (concat "" (value (count alive [x y] {inner [max 1]})))
  nothing: nil
  least: (/ tiny 1)
  sign: (if (< (/ 1 zero) 0) zero 1)
  vast: '{big (/ huge third) null "null"}'
  total: 0

world: {size: [8, 6], edges: wrap}

layers:
  ground: {background: soil}
  things: {update: scan}
  swarm: {update: random, capacity: many}

species:
  soil:
    glyphs: {field: depth, chars: ". o"}
    display: "[soil]"
    fields:
      depth: {start: (random-int -1 1), range: [-1, 1]}
    rules:
      - set: {depth: (random-int -1 1)}
  stone:
    layer: things
    display: (value "(o)")
    fields:
      mark: {start: {start: 1, range: [x, 2]}}
      weight: (random)
    always: (set weight (with mark (+ (* 0.5 (my weight)) start (count stone))))
  snail:
    layer: things
    colour: "#a0522d"
    fields:
      weight: (* zero (random))
      trail: [0, 1, 2]
      mood: (pick heads)
      awake: (chance 0.5)
      tint: (rgb (random-int 0 255) 0 7)
      seen: (pick [empty (look here) (look (on swarm here)) outside stone])
      heading: (if (chance 0.3) nil (offset (random-int -2 2) 1))
    rules:
      - set:
          trail: (push trail (random))
          mood: (concat "" (pick heads) (mod (step) 3))
          awake: (if (chance 0.2) nil (not awake))
        do: (move (or heading n))
    events:
      key r: (set weight (random))
  midge:
    layer: swarm
    fields: {age: 0}
    rules:
      - when: (and (> age 2) (chance 0.3))
        do: (die)
      - do:
          - (set age (+ age 1))
          - (move (pick (neighbours)))
          - (when (chance 0.15) (spawn self here age (with (find midge here) (/ age 3))))
  mite: {layer: swarm}

start:
  - map: ["o.  ", "", " o  "]
    at: [1, 1]
  - scatter: {stone: 4, snail: 14, midge: 30, mite: 3}

each-step: (set total (+ total (if (changed) third 1) (with shape (length start))))
stop: (>= (step) 40)

tests:
  - name: "a test: with events"
    params: {shape: {value: {start: []}}}
    steps: 2
    events: ["1:key:r"]
    expect: {that: (= (step) 2)}
