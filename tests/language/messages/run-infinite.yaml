globals: {size: 1e300}
species: {fox: {}}
each-step: [(set size (* size size))]
