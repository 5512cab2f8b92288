world:
  size: [64 32]
  neighbourhood: [n s]
species:
  a:
    fields:
      tint: [0 0 0]
      mixed: [0 0, 0]
    always: [set energy 1]
