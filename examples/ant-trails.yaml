name: Ant trails
description: >
  Ants find food and lead each other to it by scent. One that carries a crumb walks home, marking the way; the others
  follow the scent outward, and it fades when the pile is gone. Click to drop more food.

params:
  colony: {value: 80, range: [0, 300], step: 10, doc: ants in the nest}
  evaporation: {value: 0.04, range: [0, 0.5], step: 0.01, doc: share of the scent lost in each step}
  diffusion: {value: 0.1, range: [0, 1], step: 0.05, doc: share of the scent that spreads to the neighbours in each step}
  portion: {value: 8, range: [1, 30], step: 1, doc: crumbs in a cell of food}

globals: {delivered: 0}

world: {size: [64, 36], pace: 30}

layers:
  ground: {background: soil}
  things: {}
  ants: {update: random, capacity: many}

define:
  (at-share across down): (cell (* across (width)) (* down (height)))
  (home): (at-share 0.5 0.5)
  (drop-food): (for [way (join (disc 2.5) [here])] (spawn food way))
  (scent-toward way): (with (on ground way) scent)
  (advance way): (set heading (if (move way) way (turn way 4)))
  (outward): (collect [k [3 4 5]] (turn (or (toward (home)) heading) k))
  (carriers): (count (where laden) (on ants anywhere))

species:
  soil:
    layer: ground
    glyphs: {field: scent, chars: " .....:", range: [0, 3.5]}
    colour: (mix "#17110c" "mediumturquoise" (/ scent (+ scent 4)))
    fields: {scent: 0}
    rules:
      - set:
          scent: (* (- 1 evaporation) (+ scent (* diffusion (- (mean (around scent)) scent))))
    events:
      click: [(drop-food)]
  nest: {layer: things, glyph: "N", display: 🏠, colour: orchid}
  food:
    layer: things
    glyph: "%"
    display: 🍞
    colour: (mix "darkgreen" "greenyellow" (/ crumbs portion))
    fields: {crumbs: portion}
  ant:
    layer: ants
    glyph: a
    display: 🐜
    colour: (if laden "yellow" "orangered")
    fields: {heading: (pick (neighbours)), laden: false}
    let:
      pile: (find food here)
    rules:
      - name: deliver
        when: (and laden (find nest here))
        set: {laden: false, heading: (turn heading 4), delivered: (+ delivered 1)}
      - name: carry home
        when: laden
        do:
          - (with (on ground here) (set scent (+ scent 4)))
          - (advance (turn (toward (home)) (pick [-1 0 0 0 1])))
      - name: take a crumb
        when: pile
        set: {laden: true}
        do: (with pile (set crumbs (- crumbs 1)) (when (= crumbs 0) (die)))
      - name: follow the scent
        when: (and (> (scent-toward here) 0.1) (chance 0.9))
        do: (advance (or (max-by [way (outward)] (scent-toward way)) heading))
      - name: search
        do: (advance (turn heading (pick [-1 0 0 1])))

setup:
  - do:
      - (with (home) (for [way (join [here] (neighbours))] (spawn nest way)))
      - (repeat colony (spawn ant (home)))
      - (for [pile [(at-share 0.75 0.3) (at-share 0.2 0.75) (at-share 0.1 0.15)]] (with pile (drop-food)))

each-step:
  - when: (= (count food anywhere) 0)
    do: (with (at-share (random) (pick [0.1 0.9])) (drop-food))

measures:
  gathered: delivered
  carrying: (carriers)

tests:
  - name: trails bring in more than searching alone would, and no crumb is lost
    world: {size: [40, 24]}
    params: {colony: 40}
    steps: 200
    expect:
      that: |
        (and (> delivered 125)
             (= (+ delivered (carriers) (sum (around crumbs (on things anywhere)))) (* 8 63)))
  - name: scent spreads everywhere, and evaporates
    world: {size: [24, 16]}
    params: {colony: 20, evaporation: 0.2}
    steps: 80
    expect:
      that: (and (> (min (around scent anywhere)) 0) (< (sum (around scent anywhere)) (/ (* 20 4) 0.2)))
  - name: without ants, nothing is gathered and there is no scent
    world: {size: [30, 20]}
    params: {colony: 0}
    steps: 5
    expect:
      that: (= delivered (max (around scent anywhere)) 0)
  - name: a click drops a pile beside the first three
    events: ["0:click:40,30"]
    steps: 0
    expect:
      that: (= (count food anywhere) (* 4 21))
