world: {update: random, capacity: many}
species:
  fox: {rules: [(spawn fox here)]}
start: {map: f}
