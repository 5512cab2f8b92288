globals: {share: 90}
species: {ant: {}}
each-step: ["(set share (quantile [1 2 3] share))"]
