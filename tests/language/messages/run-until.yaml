world: {size: [1, 1]}
species: {ant: {}}
globals: {rounds: 0}
schedule: [{do: tick, until: (< rounds 0)}]
phases: {tick: [(set rounds (+ rounds 1))]}
