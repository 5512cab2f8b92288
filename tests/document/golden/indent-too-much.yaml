world:
  seed: 1
    steps: 2
