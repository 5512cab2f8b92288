world: {update: random, capacity: many}
species: {fox: {}}
start: {scatter: {fox: 1e12}}
