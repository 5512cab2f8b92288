name: Forest fire
description: >
  Trees grow, lightning strikes, and fires of every size sweep the forest.
  After Drossel and Schwabl, with a step of embers added. Click a tree to set it alight.

params:
  growth: {value: 0.008, range: [0, 0.05], step: 0.001, doc: chance that bare ground grows a tree in a step}
  lightning: {value: 0.00005, range: [0, 0.001], step: 0.00001, doc: chance that a tree is struck in a step}
  density: {value: 0.55, range: [0, 1], step: 0.05, doc: share of the ground with a tree at the start}

world: {size: [96, 48], neighbourhood: von-neumann, background: ground, pace: 30}

species:
  ground:
    glyph: " "
    colour: "#17120d"
    rules:
      - when: (chance growth)
        do: (become tree)
  tree:
    glyph: "^"
    colour: forestgreen
    rules:
      - when: (or (> (count fire) 0) (chance lightning))
        do: (become fire)
    events:
      click: [(become fire)]
  fire:
    glyph: "#"
    colour: gold
    rules: [(become embers)]
  embers:
    glyph: "."
    colour: orangered
    rules: [(become ground)]

start:
  fill: {tree: density}

measures:
  cover: (/ (count tree anywhere) (* (width) (height)))

tests:
  - name: fire spreads a cell a step from a click, and not across corners
    world: {size: [7, 3]}
    params: {growth: 0, lightning: 0}
    start:
      map: ["^^^^^^^", "^^^^^^^", "^^^^^^^"]
    events: ["0:click:2,1"]
    steps: 2
    expect:
      map: ["^#.#^^^", "#. .#^^", "^#.#^^^"]
  - name: a gap stops it
    world: {size: [7, 1]}
    params: {growth: 0, lightning: 0}
    start:
      map: ["#^^ ^^^"]
    steps: 10
    expect:
      map: ["    ^^^"]
  - name: trees grow at the given rate
    params: {growth: 0.05, lightning: 0, density: 0}
    steps: 4
    expect:
      that: (between (count tree anywhere) 700 1010)  # 4608 (1 - 0.95^4) = 855
  - name: lightning starts fires
    params: {lightning: 0.001, density: 1}
    steps: 6
    expect:
      that: (> (count fire anywhere) 0)
