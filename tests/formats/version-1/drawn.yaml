gridrule: 1
name: Every type of value

snapshot:
  step: 3
  checksum: xxh3-797fdf48a1c07735

params:
  tiny: 5e-324
  huge: {value: 1.7976931348623157e+308, range: [0, 1.7976931348623157e+308], step: 0.1}
  third: 0.30000000000000004
  zero: -0.0
  heads: (list "count" "mod" "basic.Nothing")
  shape: '{start ["add" 1] "odd key" nil}'

globals:
  label: (value "it's a \"text\":\t# \\ 🦊")
  quoted: (concat "" (value (count alive [x y] {inner [max 1]})))
  nothing: nil
  least: (/ tiny 1)
  sign: (if (< (/ 1 zero) 0) zero 1)
  vast: '{big (/ huge third) null "null"}'
  total: 0

world:
  size: [8, 6]
  edges: wrap
  seed: 11

layers:
  ground: {background: soil}
  things: {update: scan}
  swarm: {update: random, capacity: many}

species:
  soil:
    glyphs: {field: depth, chars: ". o"}
    display: "[soil]"
    fields:
      depth:
        start: (random-int -1 1)
        range: [-1, 1]
    rules:
      - set:
          depth: (random-int -1 1)
  stone:
    layer: things
    glyph: s
    display: (value "(o)")
    fields:
      mark: '{start 1 range ["x" 2]}'
      weight: (random)
    always: (set weight (with mark (+ (* 0.5 (my weight)) start (count stone))))
  snail:
    layer: things
    glyph: s
    colour: "#a0522d"
    fields:
      weight: (* zero (random))
      trail: "[0 1 2]"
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
      key r:
        - (set weight (random))
  midge:
    layer: swarm
    glyph: m
    fields: {age: 0}
    rules:
      - when: (and (> age 2) (chance 0.3))
        do: (die)
      - do:
          - (set age (+ age 1))
          - (move (pick (neighbours)))
          - |-
            (when (chance 0.15)
              (spawn self here age (with (find midge here) (/ age 3))))
  mite: {layer: swarm, glyph: m}

start:
  - at: [1, 1]
    map:
      - "o.  "
      - ""
      - " o  "
  - scatter: {stone: 4, snail: 14, midge: 30, mite: 3}

each-step:
  - (set total (+ total (if (changed) third 1) (with shape (length start))))

stop: (>= (step) 40)

tests:
  - name: "a test: with events"
    params: {shape: "{start []}"}
    steps: 2
    seed: 0
    events: ["1:key:r"]
    expect:
      that: (= (step) 2)

state:
  size: [8, 6]
  events: 0
  changed: true
  stopped: false
  globals:
    label: "it's a \"text\":\t# \\ 🦊"
    quoted: '["count", "alive", ["x", "y"], {"inner": ["max", 1]}]'
    nothing: null
    least: 5e-324
    sign: -0.0
    vast: {big: 1e999, "null": "null"}
    total: 6.8999999999999995
  layers:
    - name: ground
      legend: {" ": soil, ".": soil, o: soil}
      map:
        - ".  .  .o"
        - " ..   .."
        - ". ..oooo"
        - ".o oo.. "
        - " .o..o o"
        - " oo.  oo"
      occupants:
        - [soil, 0, 0, {depth: -1}]
        - [soil, 1, 0, {depth: 0}]
        - [soil, 2, 0, {depth: 0}]
        - [soil, 3, 0, {depth: -1}]
        - [soil, 4, 0, {depth: 0}]
        - [soil, 5, 0, {depth: 0}]
        - [soil, 6, 0, {depth: -1}]
        - [soil, 7, 0, {depth: 1}]
        - [soil, 0, 1, {depth: 0}]
        - [soil, 1, 1, {depth: -1}]
        - [soil, 2, 1, {depth: -1}]
        - [soil, 3, 1, {depth: 0}]
        - [soil, 4, 1, {depth: 0}]
        - [soil, 5, 1, {depth: 0}]
        - [soil, 6, 1, {depth: -1}]
        - [soil, 7, 1, {depth: -1}]
        - [soil, 0, 2, {depth: -1}]
        - [soil, 1, 2, {depth: 0}]
        - [soil, 2, 2, {depth: -1}]
        - [soil, 3, 2, {depth: -1}]
        - [soil, 4, 2, {depth: 1}]
        - [soil, 5, 2, {depth: 1}]
        - [soil, 6, 2, {depth: 1}]
        - [soil, 7, 2, {depth: 1}]
        - [soil, 0, 3, {depth: -1}]
        - [soil, 1, 3, {depth: 1}]
        - [soil, 2, 3, {depth: 0}]
        - [soil, 3, 3, {depth: 1}]
        - [soil, 4, 3, {depth: 1}]
        - [soil, 5, 3, {depth: -1}]
        - [soil, 6, 3, {depth: -1}]
        - [soil, 7, 3, {depth: 0}]
        - [soil, 0, 4, {depth: 0}]
        - [soil, 1, 4, {depth: -1}]
        - [soil, 2, 4, {depth: 1}]
        - [soil, 3, 4, {depth: -1}]
        - [soil, 4, 4, {depth: -1}]
        - [soil, 5, 4, {depth: 1}]
        - [soil, 6, 4, {depth: 0}]
        - [soil, 7, 4, {depth: 1}]
        - [soil, 0, 5, {depth: 0}]
        - [soil, 1, 5, {depth: 1}]
        - [soil, 2, 5, {depth: 1}]
        - [soil, 3, 5, {depth: -1}]
        - [soil, 4, 5, {depth: 0}]
        - [soil, 5, 5, {depth: 0}]
        - [soil, 6, 5, {depth: 1}]
        - [soil, 7, 5, {depth: 1}]
    - name: things
      legend: {" ": empty, s: snail, "Ā": stone}
      map:
        - " s s    "
        - "sĀ    s "
        - "        "
        - "s ssĀ s "
        - "s  ĀssĀ "
        - "   s ss "
      occupants:
        - - snail
          - 1
          - 0
          - weight: -0.0
            trail: [0.7861010664248362, 0.05519619657923591, 0.0505223749538255]
            mood: basic.Nothing2
            awake: false
            tint: "#8b0007"
            seen: empty
            heading: s
        - - snail
          - 3
          - 0
          - weight: -0.0
            trail: [0.6302619739139342, 0.06927590548799278, 0.6310317696291693]
            mood: count2
            awake: false
            tint: "#9e0007"
            seen: {empty: swarm}
            heading: null
        - - snail
          - 0
          - 1
          - weight: -0.0
            trail: [0.5952743589151741, 0.9819135759648129, 0.3548398283443974]
            mood: mod2
            awake: true
            tint: "#b10007"
            seen: outside
            heading: null
        - - stone
          - 1
          - 1
          - mark: {range: [x, 2], start: 1}
            weight: 1.872998756452931
        - - snail
          - 6
          - 1
          - weight: -0.0
            trail: [0.7948769285107924, 0.1943266386620215, 0.22174749773468472]
            mood: count2
            awake: false
            tint: "#3b0007"
            seen: empty
            heading: [-2, 1]
        - - snail
          - 0
          - 3
          - weight: -0.0
            trail: [0.6546716458858991, 0.5132283053009744, 0.8746347692728199]
            mood: mod2
            awake: true
            tint: "#c10007"
            seen: snail
            heading: sw
        - - snail
          - 2
          - 3
          - weight: -0.0
            trail: [0.2182328027383852, 0.4230509372822262, 0.04273069475943303]
            mood: mod2
            awake: null
            tint: "#150007"
            seen: stone
            heading: sw
        - - snail
          - 3
          - 3
          - weight: -0.0
            trail: [0.6384422696746441, 0.14877989395785274, 0.23951292913011113]
            mood: count2
            awake: null
            tint: "#a80007"
            seen: snail
            heading: s
        - - stone
          - 4
          - 3
          - mark: {range: [x, 2], start: 1}
            weight: 3.5198483769949167
        - - snail
          - 6
          - 3
          - weight: -0.0
            trail: [0.9206052258531816, 0.8149925431946101, 0.8606476263925801]
            mood: mod2
            awake: false
            tint: "#ca0007"
            seen: stone
            heading: [2, 1]
        - - snail
          - 0
          - 4
          - weight: -0.0
            trail: [0.015235658080758774, 0.27305181413311175, 0.1917180282687473]
            mood: count2
            awake: null
            tint: "#360007"
            seen: snail
            heading: [-2, 1]
        - - stone
          - 3
          - 4
          - mark: {range: [x, 2], start: 1}
            weight: 3.526781487316262
        - - snail
          - 4
          - 4
          - weight: -0.0
            trail: [0.04656252568923125, 0.4984348648441129, 0.964835804066479]
            mood: mod2
            awake: null
            tint: "#d80007"
            seen: stone
            heading: null
        - - snail
          - 5
          - 4
          - weight: -0.0
            trail: [0.43969041095918127, 0.7116813334303801, 0.6107327804852409]
            mood: mod2
            awake: null
            tint: "#700007"
            seen: snail
            heading: [-2, 1]
        - - stone
          - 6
          - 4
          - mark: {range: [x, 2], start: 1}
            weight: 1.846041818833208
        - - snail
          - 3
          - 5
          - weight: -0.0
            trail: [0.7122651714137299, 0.11214710687935725, 0.3678745031524997]
            mood: mod2
            awake: true
            tint: "#9e0007"
            seen: snail
            heading: null
        - - snail
          - 5
          - 5
          - weight: -0.0
            trail: [0.7992994905800608, 0.1671725055148564, 0.5209019241035558]
            mood: count2
            awake: false
            tint: "#f50007"
            seen: stone
            heading: [-2, 1]
        - - snail
          - 6
          - 5
          - weight: -0.0
            trail: [0.7931297219059665, 0.9151821523932211, 0.6123832001948059]
            mood: basic.Nothing2
            awake: false
            tint: "#7e0007"
            seen: empty
            heading: null
    - name: swarm
      crowd: 47
      legend: {" ": empty, m: midge, "Ā": mite}
      map:
        - " mm   Ām"
        - "mmmm  mm"
        - "  mmmm  "
        - "m mmmmm "
        - "Ām  m   "
        - " mmmm m "
      occupants:
        - [midge, 4, 4, {age: 3}]
        - [midge, 4, 5, {age: 3}]
        - [midge, 5, 2, {age: 3}]
        - [midge, 6, 1, {age: 3}]
        - [midge, 6, 0, {age: 3}]
        - [midge, 1, 4, {age: 3}]
        - [midge, 1, 5, {age: 3}]
        - [midge, 3, 5, {age: 3}]
        - [midge, 0, 3, {age: 3}]
        - [midge, 2, 2, {age: 3}]
        - [midge, 3, 3, {age: 3}]
        - [midge, 6, 5, {age: 3}]
        - [midge, 5, 3, {age: 3}]
        - [midge, 2, 3, {age: 3}]
        - [midge, 1, 1, {age: 3}]
        - [midge, 3, 5, {age: 3}]
        - [midge, 7, 1, {age: 3}]
        - [midge, 2, 5, {age: 3}]
        - [midge, 6, 5, {age: 3}]
        - [midge, 1, 0, {age: 3}]
        - [midge, 1, 4, {age: 3}]
        - [midge, 3, 2, {age: 3}]
        - [midge, 6, 3, {age: 3}]
        - [midge, 4, 3, {age: 3}]
        - [midge, 0, 1, {age: 3}]
        - [midge, 7, 1, {age: 3}]
        - [midge, 2, 1, {age: 3}]
        - [midge, 4, 5, {age: 3}]
        - [midge, 7, 0, {age: 3}]
        - [midge, 4, 3, {age: 3}]
        - [mite, 6, 0, {}]
        - [mite, 0, 4, {}]
        - [mite, 3, 5, {}]
        - [midge, 4, 4, {age: 2}]
        - [midge, 6, 5, {age: 2.333333333333333}]
        - [midge, 2, 0, {age: 2.333333333333333}]
        - [midge, 3, 1, {age: 2.333333333333333}]
        - [midge, 4, 2, {age: 1.4444444444444444}]
        - [midge, 4, 5, {age: 1.6666666666666665}]
        - [midge, 2, 1, {age: 1.6666666666666665}]
        - [midge, 3, 5, {age: 1.2222222222222223}]
        - [midge, 4, 3, {age: 1.6666666666666665}]
        - [midge, 1, 1, {age: 1}]
        - [midge, 5, 2, {age: 1}]
        - [midge, 4, 3, {age: 1}]
        - [midge, 1, 4, {age: 1}]
        - [midge, 6, 5, {age: 1}]
