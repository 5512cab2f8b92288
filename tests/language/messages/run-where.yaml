world: {size: [4, 4]}
species: {ant: {}}
start: {scatter: {ant: 5}, where: (= (x) 0)}
