world: {size: [3, 1]}
globals: {turns: 0, seen: -1}
layers:
  ground: {background: soil}
  herd: {update: random, capacity: many}
  pack: {update: random, capacity: many}
species:
  soil: {glyph: ".", fields: {trodden: 0}}
  stone: {glyph: "#"}
  splitter: {layer: herd, glyph: "2", rules: [(spawn self here)]}
  sheep:
    layer: herd
    fields: {wool: 1}
    events:
      click: [(set wool 5)]
      key c: [(set wool (+ wool 1))]
  treader:
    layer: herd
    rules:
      - do: [(move e), (with (on ground here) (set trodden (+ trodden 1)))]
  cannibal:
    layer: herd
    rules:
      - do: [(set turns (+ turns 1)), "(for [other (find-all cannibal here)] (with other (die)))"]
  leaver:
    layer: herd
    rules:
      - do: [(set turns (+ turns (count leaver here))), (move e)]
  wolf:
    layer: pack
    rules:
      - |
        (let [prey (find sheep here)]
          (with prey (die))
          (set seen (if prey 1 0)))
  dog:
    layer: pack
    rules:
      - |
        (let [lamb (spawn sheep here wool 3)]
          (with lamb (move e))
          (set seen (+ (dx lamb) (with lamb wool))))
  omnivore:
    layer: pack
    rules: ["(with (find [sheep stone] here) (die))"]
tests:
  - name: all splitting in one cell gives exactly 2^t
    start: {map: "2"}
    steps: 12
    expect: {map: .2., that: (= (count splitter anywhere) 4096)}
  - name: a rule reaches another layer
    start: [{map: "t  "}, {map: "t  "}]
    steps: 3
    expect: {map: ..t, that: "(= (around trodden anywhere) [0 2 4])"}
  - name: killing everyone in one's cell ends one's own turn
    start: [{map: c}, {map: c}, {map: c}]
    expect: {that: (and (= (count cannibal anywhere) 0) (between turns 1 3))}
  - name: each wolf eats one, and an eaten one's spot is nil
    start: [{map: s}, {map: s}, {map: s}, {map: w}, {map: w}]
    expect: {map: .w., that: (and (= (count sheep anywhere) 1) (= seen 0))}
  - name: a spot follows its occupant
    start: {map: d}
    expect: {map: .ds, that: (= seen 4)}
  - name: a query may span layers
    start: [{map: "s# "}, {map: ooo}]
    expect: {that: "(= (count [sheep stone] anywhere) 0)"}
  - name: a click is for the one shown, and a key for all
    start: [{map: s}, {map: s}]
    steps: 0
    events: ["0:click:1,0", "0:key:c"]
    expect: {that: "(= (around wool (on herd anywhere)) [6 2])"}
  - name: the mean over an extinct species is nil
    start: []
    expect: {that: (= (mean (around wool (on herd anywhere))) nil)}
  - name: everyone leaves a crowded cell that is being looked into
    start: [{map: "l  "}, {map: "l  "}, {map: "l  "}, {map: "l  "}, {map: "l  "}]
    expect: {map: .l., that: (= turns 15)}
