params: {case: 0}
world: {update: scan, background: air}
globals: {seen: -1, star: nobody, goal: (cell 0 0)}
define:
  (the kind): (find kind anywhere)
layers:
  ground: {}
  herd: {update: random, capacity: many}
species:
  air: {glyph: "."}
  rock: {glyph: "#"}
  runner: {rules: [(move e)]}
  trader: {rules: [(swap e)]}
  grub: {rules: [(become moth)]}
  moth: {}
  walker:
    fields:
      ahead: (find empty e)
      home: (cell (x) (y))
      friend: (find rock anywhere)
    rules:
      - do: [(move e)]
  fan:
    fields: {idol: "(find [runner trader grub sheep] anywhere)"}
  killer:
    fields: {victim: nobody, heir: nobody}
    rules:
      - when: (= (step) 0)
        do: [(set victim e), (with victim (die)), (set heir (spawn rock e))]
  butcher:
    fields: {victim: nobody, heir: nobody}
    rules:
      - when: (= (step) 0)
        do: [(set victim (find sheep e)), (with victim (die))]
      - when: (= (step) 1)
        do: (set heir (spawn sheep e))
  phoenix:
    fields: {parent: nobody}
    rules: [{do: [(spawn phoenix w parent (me)), (die)]}]
  sheep:
    layer: herd
    fields:
      company: (count (other sheep) here)
    rules: [{when: (= case 1), do: (move e)}]
  ewe:
    layer: herd
    fields: {mother: nobody, own: (me), number: (id)}
    rules: [{when: (not mother), do: (spawn ewe here mother (me))}]
setup:
  - when: (= case 2)
    do: [(set star (the runner)), (set goal (the runner))]
tests:
  - name: a direction turns with its holder, a place stays put, and an occupant is found again
    start: {map: ["#w...."]}
    steps: 3
    expect:
      that: (with (the walker) (= [(dx ahead) (dx home) (dx friend)] [1 -3 -4]))
  - name: a stored occupant is followed as it moves, and keeps its id
    start: {map: ["r...f"]}
    steps: 2
    expect: {that: "(with (the fan) (= [(dx idol) (with idol (id))] [-2 1]))"}
  - name: and as it swaps, like the one that it swaps with
    start: {map: ["t#.f"]}
    expect: {map: ["#t.f"], that: "(and (with (the fan) (= (dx idol) -2)) (= (around (id) anywhere) [2 1 3]))"}
  - name: and as it becomes something else
    start: {map: ["g.f"]}
    expect: {that: "(with (the fan) (= [(look idol) (with idol (id))] [moth 1]))"}
  - name: and on another layer
    params: {case: 1}
    start: {map: ["s...f"]}
    steps: 3
    expect: {that: "(with (the fan) (= [(look idol) (dx idol)] [sheep -1]))"}
  - name: the dead are nil, though a newborn stands in their cell
    start: {map: ["k#"]}
    expect: {map: ["k#"], that: "(with (the killer) (and (= victim nobody) (= (with heir (id)) 3)))"}
  - name: or has their slot in a crowd
    start: {map: [bs]}
    steps: 2
    expect: {that: "(with (the butcher) (and (not victim) (= (with heir (id)) 3) (!= victim heir)))"}
  - name: no id is used twice
    start: {map: ["...p"]}
    steps: 3
    expect: {map: ["p..."], that: (with (the phoenix) (and (= (id) 4) (not parent)))}
  - name: a background is nobody
    start: {map: ["k."]}
    expect: {that: (with (the killer) (and (not victim) heir))}
  - name: globals hold occupants and places
    params: {case: 2}
    start: {map: [".r..."]}
    steps: 2
    expect: {that: "(= [(with star (x)) (with goal (x)) (look goal)] [3 1 air])"}
  - name: others in one's cell do not include oneself
    start: [{map: s}, {map: s}, {map: s}]
    expect: {that: "(= (around company (on herd anywhere)) [2 1 0])"}
  - name: a newborn knows itself, its id and its mother
    start: {map: e}
    steps: 2
    expect:
      that: |
        (and (= (around number (on herd anywhere)) [3 2 1])
             (= (around (with own (id)) (on herd anywhere)) [3 2 1])
             (= (around (with mother (id)) (on herd anywhere)) [1 1]))
