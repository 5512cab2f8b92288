name: An outbreak
description: >
  People walk freely about a square, and the sick infect those who come near.
  Keep some at home, or vaccinate them, to flatten the curve. Click to infect someone.

params:
  people: {value: 500, range: [10, 3000], step: 10, doc: how many there are}
  first-cases: {value: 3, range: [0, 20], step: 1, doc: people who are sick at the start}
  reach: {value: 1.5, range: [0.5, 5], step: 0.5, doc: how far the disease carries}
  contagion: {value: 0.1, range: [0, 1], step: 0.01, doc: chance in each step of infecting one who is that near}
  illness: {value: 60, range: [1, 200], step: 1, doc: steps until the sick recover}
  stride: {value: 0.3, range: [0, 2], step: 0.1, doc: cells that a person walks in a step}
  at-home: {value: 0, choices: [0, 0.5, 0.75, 0.9], doc: share of people who stand still}

world: {size: [80, 50], edges: wrap, update: random, positions: exact, pace: 30}

schedule: [walk, infect]

species:
  healthy:
    glyph: o
    colour: mediumseagreen
    shape: dot
    size: 0.8
    fields: &person
      heading: (random 0 (* 2 pi))
      wanderlust: (random)
    phases: &walking
      walk:
        - when: (>= wanderlust at-home)
          set: {heading: (normal heading 0.2)}
          do: (move (polar stride heading))
    events:
      click: [(become sick)]
  sick:
    glyph: "#"
    colour: orangered
    shape: ring
    size: (* 2 reach)
    fields: {<<: *person, days: 0}
    phases:
      <<: *walking
      infect:
        - do:
            - (for [one (find-all healthy (within reach))] (when (chance contagion) (with one (become sick))))
            - (set days (+ days 1))
            - (when (>= days illness) (become immune))
  immune:
    glyph: "."
    colour: slateblue
    shape: dot
    size: 0.8
    fields: *person
    phases: *walking

start:
  scatter: {healthy: (- people first-cases), sick: first-cases}

buttons:
  Vaccinate half: ["(for [one (find-all healthy anywhere)] (when (chance 0.5) (with one (become immune))))"]

stop: (= (count sick anywhere) 0)

charts:
  cases: {lines: [healthy, sick, immune]}

tests:
  - name: it carries only as far as its reach
    world: {size: [9, 1]}
    params: {contagion: 1, stride: 0, illness: 2}
    start: {map: ["#oo o o  "]}
    steps: 10
    expect: {map: ["... o o  "]}
  - name: walking carries it across the gaps
    world: {size: [9, 4]}
    params: {contagion: 1, stride: 1}
    start: {map: ["#  o  o  "]}
    steps: 50
    expect:
      that: (= (count sick anywhere) 3)
  - name: the button vaccinates about half
    events: ["0:button:Vaccinate half"]
    steps: 0
    expect:
      that: (between (count immune anywhere) 200 300)
