params: {people: 5, quiet: false}
globals:
  total: (* people 2)
  order: [0, 0, 0]
  best-kind: nil
world: {size: [6, 3], background: bare}
species:
  bare: {glyph: "."}
  person: {}
  tree: {}
start: {scatter: {person: people}}
setup:
  - set: {order: (push order (count person anywhere))}
each-step:
  - when: quiet
    do: (set total total)
  - when: (< (step) 2)
    do: [(set order (push order (step))), (spawn tree (find empty anywhere)), (set best-kind tree)]
  - (set total (+ total 1))
stop: (or (>= total 12) (not (changed)))
tests:
  - name: setup runs once after the start, and each-step before the step is counted
    steps: 2
    expect: {that: "(and (= order [5 0 1]) (= (count tree anywhere) 2) (= best-kind tree))"}
  - {name: stop ends the run, steps: 99, expect: {that: (= (step) 4)}}
  - {name: a step that changes nothing is noticed, params: {quiet: true}, steps: 99, expect: {that: (= (step) 1)}}
  - {name: scatter places exactly the rounded count, params: {people: 17.6}, steps: 0, expect: {map: [pppppp, pppppp, pppppp]}}
  - name: a map is centred, rounding down, and a space leaves a cell as it is
    start: [{fill: {tree: 1}}, {map: ["p p", "."]}]
    steps: 0
    expect: {map: [tptptt, t.tttt, tttttt]}
  - name: fill takes only background cells
    start: [{map: p, at: [5, 2]}, {fill: {tree: 1}}]
    steps: 0
    expect: {map: [tttttt, tttttt, tttttp]}
