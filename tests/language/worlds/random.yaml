world: {size: [40, 30], update: random, edges: wrap}
globals: {turns: 0}
define:
  (tally): (set turns (+ turns 1))
species:
  splitter: {glyph: s, rules: [(spawn self (find empty anywhere))]}
  hustler:
    fields: {acts: 0}
    rules:
      - do: [(set acts (+ acts 1)), (swap (pick (neighbours))), (with (find hustler) (move (find empty)))]
  duellist:
    rules:
      - do: [(tally), (with (find duellist) (die))]
  mayfly:
    rules:
      - do: [(tally), (die)]
  flipper:
    fields: {acts: 0}
    rules:
      - do:
          - (set acts (+ acts 1))
          - (with (find flipper) (become idler))
          - (with (find idler) (become flipper))
          - (swap (pick (neighbours)))
  idler:
    fields: {acts: 0}
tests:
  - name: newborns wait, so all splitting gives exactly 2^t
    start: {scatter: {splitter: 1}}
    steps: 10
    expect: {that: (= (count splitter anywhere) 1024)}
  - name: a full grid has no empty cell to find
    start: {scatter: {splitter: 1}}
    steps: 13
    expect: {that: (= (count splitter anywhere) 1200)}
  - name: everyone acts once, however others push them about
    start: {fill: {hustler: 0.7}}
    steps: 5
    expect: {that: (= (min (around acts anywhere)) (max (around acts anywhere)) 5)}
  - name: the dead never act
    start: {map: [dd, "  ", dd]}
    expect: {that: (= turns (count duellist anywhere) 2)}
  - name: a death makes nobody miss a turn
    start: {scatter: {mayfly: 900}}
    expect: {that: (= turns 900)}
  - name: nobody acts twice, however often others change them
    start: {fill: {flipper: 0.5, idler: 0.5}}
    expect: {that: (= (max (around acts anywhere)) 1)}
