world: {edges: open}
start:
  - rle: 3o!
  - file: gun.rle
