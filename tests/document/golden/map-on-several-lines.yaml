start:
  map: ..O
    O..
