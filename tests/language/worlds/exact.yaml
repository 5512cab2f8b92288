world: {size: [4, 3], update: random, background: soil}
define:
  (the kind): (find kind anywhere)
  (spot-of kind): (with (the kind) [(x) (y)])
layers:
  ground: {}
  air: {positions: exact, background: sky}
species:
  soil: {glyph: "."}
  rock: {glyph: "#"}
  sky: {layer: air, glyph: "~"}
  knight: {rules: [(move (vector 1.6 0.5))]}
  dust: {layer: air}
  bee:
    layer: air
    fields: {velocity: (vector 0.75 -0.25), blocked: 0, hive: (point (x) (y))}
    rules: [{when: (not (move velocity)), set: {blocked: (+ blocked 1)}}]
  queen:
    layer: air
    rules: [{when: (= (step) 0), do: (move (point 3.25 0.125))}, (spawn dust here)]
  creeper:
    layer: air
    rules: [{when: (= (step) 0), do: (move (point 0 0))}, (move (vector -1e-17 0))]
  hawk:
    layer: air
    rules: [(move (nearest dust (within 9)))]
  stroller: {layer: air, rules: [{do: [(move e), (move (vector 0.25 0))]}]}
tests:
  - name: a map places at the centre
    start: {map: ["....", ".d..", "...."]}
    expect: {that: "(= (spot-of dust) [1.5 1.5])"}
  - name: an occupant is in the cell that holds it
    start: [{map: ["....", "b#..", "...."]}]
    steps: 2
    expect:
      map: ["....", ".#b.", "...."]
      that: "(and (= (spot-of bee) [2 1]) (with (the bee) (= [(to hive) (count rock w)] [(vector -1.5 0.5) 1])))"
  - name: a move beyond a wall fails
    start: {map: ["....", "..b.", "...."]}
    steps: 3
    expect: {that: "(and (= (spot-of bee) [3.25 1.25]) (= (with (the bee) blocked) 2))"}
  - name: and on a torus comes round, with the short way back
    world: {edges: wrap}
    start: {map: ["...b", "....", "...."]}
    steps: 3
    expect: {that: "(and (= (spot-of bee) [1.75 2.75]) (with (the bee) (= (to hive) (vector 1.75 0.75))))"}
  - name: the same all at once
    world: {edges: wrap, update: sync}
    start: {map: ["...b", "....", "...."]}
    steps: 3
    expect: {that: "(= (spot-of bee) [1.75 2.75])"}
  - name: the least step over the seam stays inside the world
    world: {edges: wrap}
    start: {map: [c]}
    steps: 2
    expect: {that: (with (the creeper) (and (>= (x) 0) (< (x) 4) (= (count creeper here) 1)))}
  - name: a child is born where its parent is
    start: {map: [q]}
    steps: 2
    expect: {that: "(= (spot-of dust) (spot-of queen) [3.25 0.125])"}
  - name: all at once too
    world: {update: sync}
    start: {map: [q]}
    steps: 2
    expect: {that: "(= (spot-of dust) (spot-of queen) [3.25 0.125])"}
  - name: a move to an occupant ends on it
    start: [{scatter: {dust: 1}}, {map: [h]}]
    expect: {that: (= (spot-of hawk) (spot-of dust))}
  - name: a direction serves as a vector, and moves add up
    world: {update: sync}
    start: {map: ["s...", "....", "...."]}
    steps: 2
    expect: {that: "(= (spot-of stroller) [3 0.5])"}
  - name: on cells a vector is rounded
    start: {map: ["k...", "....", "...."]}
    expect: {map: ["....", "..k.", "...."]}
  - name: scatter is uniform within the cells that where allows
    start: [{map: ["....", ".#..", "...."]}, {scatter: {dust: 4000}, where: (find rock here)}]
    steps: 0
    expect:
      that: |
        (let [xs (around (x) (find-all dust anywhere)) ys (around (y) (find-all dust anywhere))]
          (and (= (count dust (cell 1 1)) 4000) (between (quantile xs 0.25) 1.22 1.28) (between (sd ys) 0.28 0.3)))
