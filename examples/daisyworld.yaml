name: Daisyworld
description: >
  Black daisies warm the ground and white ones cool it, which keeps the planet mild as its sun brightens.
  In the end the sun wins. This is Watson and Lovelock's parable, on a grid.
use: [diffusion]

params:
  first-sunlight: {value: 0.7, range: [0.5, 2], step: 0.05, doc: how bright the sun is at the start}
  brightening: {value: 0.001, choices: [0, 0.001, 0.004, -0.001], doc: how much brighter it gets in a step}
  seeding: {value: 0.3, range: [0, 1], step: 0.05, doc: chance of a seed in a step at the best temperature}
  lifespan: {value: 25, range: [5, 100], step: 5, doc: the steps that a daisy lives}

globals: {sunlight: first-sunlight}

world: {size: [48, 32], edges: wrap, pace: 20}

layers:
  ground: {background: soil}
  plants: {update: random}

define:
  # The degrees Celsius at which ground settles if it reflects that share of the light. Bare ground reflects 0.4.
  (warmth reflected): (+ 80 (* 72 (log (* sunlight (- 1 reflected)))))
  (bare-warmth): (warmth 0.4)
  (climate): (mean (around heat anywhere))

species:
  soil:
    glyph: "."
    colour: (mix "steelblue" "orangered" (/ heat 45))
    fields: {heat: 20}
    let:
      settled: (or (warmth (with (on plants here) albedo)) (bare-warmth))
    rules:
      - set:
          heat: (+ (* 0.9 (spread heat (around heat) 0.8)) (* 0.1 settled))
  black:
    <<: &daisy
      layer: plants
      shape: dot
      size: 0.8
      let:
        # 1 at 22.5 degrees, and 0 at 5 and at 40.
        comfort: (- 1 (pow (/ (- (with (on ground here) heat) 22.5) 17.5) 2))
      always: (set age (+ age 1))
      rules:
        - when: (> age lifespan)
          do: (die)
        - when: (chance (* seeding comfort))
          do: (spawn self (find empty) age 0)
    colour: "#202020"
    fields: {albedo: 0.25, age: (random-int 0 lifespan)}
  white:
    <<: *daisy
    colour: white
    fields: {albedo: 0.75, age: (random-int 0 lifespan)}

start: {fill: {black: 0.2, white: 0.2}}

each-step:
  - set: {sunlight: (max 0.1 (+ sunlight brightening))}

buttons:
  Sow:
    - (repeat 40 (spawn (pick [black white]) (find empty (on plants anywhere)) age 0))

measures:
  temperature: (climate)
  without-daisies: (bare-warmth)

charts:
  daisies: {lines: [black, white]}
  climate: {lines: [temperature, without-daisies]}

tests:
  - name: black daisies warm a planet under a dim sun
    world: {size: [16, 16]}
    params: {first-sunlight: 0.6, brightening: 0}
    steps: 100
    expect:
      that: (and (< (bare-warmth) 7) (between (climate) 15 30) (> (count black anywhere) (count white anywhere)))
  - name: white daisies cool it under a bright one
    world: {size: [16, 16]}
    params: {first-sunlight: 1.3, brightening: 0}
    steps: 100
    expect:
      that: (and (> (bare-warmth) 60) (between (climate) 12 30) (> (count white anywhere) (count black anywhere)))
