speceis: {}
world: {sise: [3, 3], gravity: 1}
layers:
  top: {updat: scan}
params:
  p: {vaule: 1}
species:
  a:
    colur: red
    fields:
      f: {strat: 0, range: [0, 1]}
    rules:
      - {wen: true}
start: {mpa: O}
tests:
  - {expcet: {that: true}}
