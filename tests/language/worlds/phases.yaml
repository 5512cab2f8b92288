world: {size: [5, 1], background: air}
globals:
  order: {start: [], holds: numbers}
  passes: 0
layers:
  low: {update: scan}
  high: {update: random, capacity: many, background: sky}
schedule:
  - greet
  - high
  - {do: low, times: 2}
  - {do: shift, update: sync}
  - {do: settle, until: (not (changed))}
  - {do: tally, until: (>= passes 100), times: 3}
phases:
  greet: [(when (find clerk anywhere) (add-to order 3))]
  tally: [(set passes (+ passes 1))]
each-step: [(when (find clerk anywhere) (add-to order 6))]
species:
  air: {glyph: "."}
  sky: {layer: high, glyph: "~"}
  clerk:
    always: (add-to order 5)
    phases:
      greet: [{when: false, do: (add-to order 0)}, (add-to order 1)]
  bird:
    layer: high
    rules: [(add-to order 4)]
    phases:
      greet: [(add-to order 2)]
  doubler:
    fields: {v: 1}
    let: {twice: (* 2 v)}
    phases:
      greet: [(set v twice)]
      shift: [(set v twice)]
  train:
    phases:
      shift: [(move w)]
  marble:
    phases:
      settle: [(move e)]
  egg:
    phases:
      greet: [(become train)]
tests:
  - name: a phase goes layer by layer, then the world's; each-step comes last
    start: {map: [bc...]}
    expect: {that: "(= order [1 2 3 4 5 5 6])"}
  - name: let names are worked out afresh in each phase
    start: {map: [d....]}
    steps: 2
    expect: {that: "(= (around v anywhere) [16])"}
  - name: a pass may have an order of its own
    start: {map: [.ttt.]}
    expect: {map: [t.tt.]}
  - name: until goes on to the end, within one step
    start: {map: [mm.m.]}
    expect: {map: [..mmm], that: (and (changed) (= (step) 1))}
  - name: with times, until gives up and the step goes on
    steps: 2
    expect: {that: (= passes 6)}
  - name: a pass runs once before until is asked
    steps: 35
    expect: {that: (= passes 101)}
  - name: a later phase follows the new species
    start: {map: [..e..]}
    expect: {map: [.t...]}
