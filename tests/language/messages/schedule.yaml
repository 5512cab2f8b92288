layers:
  ground: {}
  herd: {update: random, capacity: many}
schedule:
  - grase
  - {do: wander, update: scan}
  - {do: wander, times: -1}
  - {do: wander, until: (die)}
species:
  grass: {rules: [(die)]}
  sheep:
    layer: herd
    phases:
      graze: [(die)]
      wander: [(move n)]
