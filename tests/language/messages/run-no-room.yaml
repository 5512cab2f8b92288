world: {size: [2, 2]}
species: {fox: {}}
start: {scatter: {fox: 5}}
