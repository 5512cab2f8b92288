world:
  size: 64
  edges: warp
  seed: 9007199254740992
  steps: 1.5
  update: async
  capacity: 2
  background: [a]
layers: [ground]
tests:
  - {seed: "7", steps: many, world: {edges: [wrap]}, expect: {that: true}}
