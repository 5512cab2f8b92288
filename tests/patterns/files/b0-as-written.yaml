gridrule: 1
name: b0
description: |-
  Cells are born, and survive, by their live neighbours.
  Rule: B03/S238

snapshot:
  step: 1
  checksum: xxh3-1313094aaed6242f

world:
  size: [9, 8]
  edges: wrap
  seed: 1
  background: dead

species:
  dead:
    glyph: "."
    rules:
      - when: (in (count alive) [0 3])
        do: (become alive)
    events:
      click:
        - (become alive)
  alive:
    glyph: O
    colour: gold
    rules:
      - when: (not (in (count alive) [2 3 8]))
        do: (become dead)
    events:
      click:
        - (become dead)

start:
  - at: [3, 3]
    rle: |-
      x = 3, y = 3
      bo$2bo$3o!

state:
  size: [9, 8]
  events: 0
  changed: true
  stopped: false
  layers:
    - name: world
      legend: {".": dead, O: alive}
      map:
        - "OOOOOOOOO"
        - "OOOOOOOOO"
        - "OOO...OOO"
        - "OOO....OO"
        - "OO.O.O.OO"
        - "OO..OO.OO"
        - "OO..O..OO"
        - "OOOOOOOOO"
