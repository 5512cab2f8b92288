world: {update: random, seed: 1}
species:
  fox:
    fields: {energy: 2}
    rules: [(set energy (if (< (step) 2) energy (with n energy)))]
start: {map: ["   ", "  f"]}
