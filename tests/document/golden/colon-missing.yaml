world:
  seed: 1
  steps 2
  edges: wrap
