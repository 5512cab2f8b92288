world: {background: air}
define:
  (movers): (sum (around moved anywhere))
  (reserves): (sum (around energy anywhere))
layers:
  ground: {}
  herd: {capacity: many, background: sky}
  top: {background: clear}
species:
  air: {glyph: "."}
  sky: {layer: herd, glyph: "~"}
  clear: {layer: top, glyph: "_"}
  rock: {glyph: "#"}
  right:
    glyph: ">"
    fields: &mover {moved: 0, was: (x), saw: 0}
    rules: [{do: [(set moved (if (move e) 1 0)), (set saw (x))]}]
  left:
    glyph: "<"
    fields: *mover
    rules: [(set moved (if (move w) 1 0))]
  climber: {glyph: u, rules: [(move n)]}
  leaper: {rules: [{do: [(move e), (move e)]}]}
  dodger: {rules: [(or (move (cell 1 0)) (move s))]}
  grub: {rules: [{do: [(move e), (become rock)]}]}
  ghost: {glyph: G, rules: [{do: [(move w), (die)]}]}
  mayfly: {rules: [(die)]}
  parent:
    fields: {energy: 10, child: nobody}
    rules:
      - |
        (let [born (spawn kid (cell 1 0) mother (me))]
          (when born (set energy (- energy 4)) (set child born)))
  kid:
    fields: {mother: nobody, number: (id)}
  numberer: {rules: [(spawn numbered e)]}
  numbered: {glyph: N, fields: {digit: {start: (id), range: [0, 9]}}}
  blower:
    fields: {puffs: {start: [], holds: occupants}}
    rules: [(add-to puffs (spawn air e))]
  twins: {fields: {energy: 10}, rules: [(repeat 2 (when (spawn rock e) (set energy (- energy 4))))]}
  flier:
    layer: herd
    fields: {energy: 10}
    rules: [(when (spawn umbrella here) (set energy (- energy 4)))]
  umbrella: {layer: top, glyph: U}
  sheep:
    layer: herd
    fields: {saw: 0}
    rules: [{do: [(move e), (set saw (count sheep anywhere)), (set saw (+ (* 10 saw) (count sheep here)))]}]
  amoeba: {layer: herd, rules: [(spawn amoeba here)]}
tests:
  - name: only a cell that was free before the pass can be entered
    start: {map: [">>.>#>"]}
    expect: {map: [">.>>#>"], that: "(= (around moved anywhere) [0 1 0 0])"}
  - name: fields go with the mover, and its View stays put
    start: {map: [".>."]}
    expect: {that: "(with (cell 2 0) (= [was saw] [1 1]))"}
  - name: across the seam
    world: {edges: wrap}
    start: {map: ["..>"]}
    expect: {map: [">.."]}
  - name: one of two gets the cell, and each knows what happened
    start: {map: [">.<", ">.<", ">.<", ">.<", ">.<", ">.<"]}
    expect:
      that: |
        (and (= (count [right left] anywhere) 12) (= (movers) 6)
             (all [one (find-all [right left] anywhere)] (with one (= moved (abs (- (x) was))))))
  - name: two cannot trade places
    start: {map: ["><"]}
    expect: {map: ["><"]}
  - name: a cell whose occupant dies is not yet free
    start: {map: [">m"]}
    expect: {map: [">."]}
  - name: moves add up, and only the last cell is claimed
    start: {map: ["l..", "#u#"]}
    expect: {map: [".ul", "#.#"]}
  - name: a loser takes its second choice
    start: {map: [d.d, ...]}
    expect: {that: "(= (sort (around (y) (find-all dodger anywhere))) [0 1])"}
  - name: a mover may become something else
    start: {map: [g.]}
    expect: {map: [".#"]}
  - name: a mover who dies leaves nothing
    start: {map: [.G]}
    expect: {map: [..]}
  - name: only the parent whose child is born pays for it, and they know each other
    start: {map: [p.p, ppp]}
    expect:
      that: |
        (and (= (reserves) 46) (= (count (where child) anywhere) 1)
             (with (cell 1 0) (and (= number (id) 6) (with mother (= [energy (with child (id))] [6 6])))))
  - name: a newborn's fields start from its real id alone
    start: {map: [n.n.]}
    expect: {that: "(= (around digit anywhere) [3 4])"}
  - name: a newborn background is nobody
    start: {map: [b.]}
    expect: {that: "(= (around (length puffs) anywhere) [0])"}
  - name: a birth and a move compete for one cell
    start: {map: [">.p"]}
    expect: {that: (= (+ (movers) (count kid anywhere)) 1 (+ (movers) (/ (- 10 (reserves)) 4)))}
  - name: one parent cannot fill a cell twice
    start: {map: [t.]}
    expect: {map: ["t#"], that: (= (reserves) 6)}
  - name: a crowd competes for a cell on another layer
    start: [{map: f}, {map: f}, {map: f}]
    expect: {that: "(and (= (count umbrella anywhere) 1) (= (sum (around energy (on herd anywhere))) 26))"}
  - name: a crowd sees itself as it was, and all may enter one cell
    start: [{map: "ss "}, {map: "s  "}]
    expect: {map: [.ss], that: "(= (around (mod saw 10) (on herd anywhere)) [2 2 1])"}
  - name: newborns in a crowd wait for the next pass
    start: {map: a}
    steps: 8
    expect: {that: (= (count amoeba anywhere) 256)}
