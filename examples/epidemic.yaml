name: An epidemic
description: >
  A disease spreads among people who walk about. The sick infect their neighbours, recover, and in time lose their
  immunity, so it comes back in waves. Click to infect someone; press v to vaccinate half of the healthy.

params:
  density: {value: 0.2, range: [0.05, 0.9], step: 0.05, doc: share of cells that hold a person}
  first-cases: {value: 4, range: [0, 20], step: 1, doc: people who are sick at the start}
  contagion: {value: 0.15, range: [0, 1], step: 0.05, doc: chance in each step of catching it from one sick neighbour}
  illness: {value: 14, range: [1, 50], step: 1, doc: steps until the sick recover}
  immunity: {value: 60, range: [1, 500], step: 1, doc: steps until the recovered can catch it again}
  mobility: {value: 0.6, range: [0, 1], step: 0.05, doc: chance that a person walks in each step}

world: {size: [72, 32], edges: wrap, update: random, pace: 10}

define:
  (stroll): |
    (when (chance mobility)
      (set heading (turn heading (random-int -1 1)))
      (move heading))
  (spend-a-day): (do (set days (+ days 1)) (stroll))
  (people): (count [healthy sick immune] anywhere)

species:
  healthy:
    glyph: o
    display: 🙂
    colour: mediumseagreen
    fields: {heading: (pick (neighbours))}
    rules:
      - when: (chance (- 1 (pow (- 1 contagion) (count sick))))
        do: (become sick)
      - (stroll)
    events:
      click: [(become sick)]
      key v: [(when (chance 0.5) (become immune))]
  sick:
    glyph: "#"
    display: 🤢
    colour: orangered
    fields: {heading: (pick (neighbours)), days: 0}
    rules:
      - when: (>= days illness)
        do: (become immune days 0)
      - (spend-a-day)
  immune:
    glyph: "."
    display: 😎
    colour: slateblue
    fields: {heading: (pick (neighbours)), days: 0}
    rules:
      - when: (>= days immunity)
        do: (become healthy)
      - (spend-a-day)

start:
  - scatter: {sick: first-cases}
  - fill: {healthy: density}

measures:
  prevalence: (/ (count sick anywhere) (people))

tests:
  - name: it passes by contact alone, and the sick recover
    world: {size: [7, 1]}
    params: {contagion: 1, mobility: 0, illness: 3}
    start: {map: ["#oo o  "]}
    steps: 10
    expect: {map: ["... o  "]}
  - name: immunity wears off
    world: {size: [3, 1]}
    params: {mobility: 0, illness: 3, immunity: 5}
    start: {map: [" # "]}
    steps: 10
    expect: {map: [" o "]}
  - name: walking carries it across a gap, and nobody is lost
    world: {size: [6, 5]}
    params: {contagion: 1, mobility: 1, illness: 50}
    start: {map: ["#  o  ", "      ", "   o  "]}
    steps: 50
    expect:
      that: (and (> (count sick anywhere) 1) (= (people) 3))
  - name: a click infects
    world: {size: [3, 1]}
    start: {map: [ooo]}
    events: ["0:click:1,0"]
    steps: 0
    expect: {map: ["o#o"]}
  - name: v vaccinates about half
    events: ["0:key:v"]
    steps: 0
    expect:
      that: (between (/ (count immune anywhere) (people)) 0.35 0.65)
