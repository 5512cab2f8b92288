gridrule: 1

snapshot:
  step: 1
  checksum: xxh3-2d5adb9dfb031e38

world:
  size: [9, 7]
  edges: [wrap, wall]
  seed: 4

layers:
  ground: {update: random}
  herd: {update: random, capacity: many}

species:
  rock: {glyph: "#"}
  sheep: {layer: herd, glyph: s}
  dog:
    glyph: d
    fields:
      den: (cell 3 3)
      gap: (find empty anywhere)
      stone: (find rock (moore 9))
      ward: (find sheep (moore 9))
      lost: (find rock here)
      later: nil
      ahead: e
    rules:
      - set:
          later: (find rock (moore 9))
  crow:
    layer: herd
    glyph: c
    fields:
      den: (cell 3 3)
      gap: (find empty anywhere)
      stone: (find rock (moore 9))
      ward: (find sheep (moore 9))
      lost: (find rock here)
      later: nil
      ahead: e
    rules:
      - set:
          later: (find rock (moore 9))

start:
  - at: [1, 0]
    map:
      - "#"
      - ""
      - ""
      - ""
      - "      s"
      - ""
      - " c"
  - {at: [8, 1], map: [d]}

measures:
  targets: |-
    (collect [one (find-all [dog crow] anywhere)]
      (with one
        (collect [spot [den gap stone ward lost later ahead]]
          (with spot [(x) (y)]))))

state:
  size: [9, 7]
  events: 0
  changed: true
  stopped: false
  layers:
    - name: ground
      legend: {" ": empty, "#": rock, d: dog}
      map:
        - " #       "
        - "        d"
        - "         "
        - "         "
        - "         "
        - "         "
        - "         "
      occupants:
        - [dog, 8, 1, {den: [4, 2], gap: [0, 5], stone: [2, -1], ward: [-1, 3], lost: null, later: [2, -1], ahead: e}]
    - name: herd
      crowd: 2
      legend: {" ": empty, c: crow, s: sheep}
      map:
        - "         "
        - "         "
        - "         "
        - "         "
        - "       s "
        - "         "
        - "  c      "
      occupants:
        - [sheep, 7, 4, {}]
        - [crow, 2, 6, {den: [1, -3], gap: [2, -1], stone: [-1, -6], ward: [-4, -2], lost: null, later: [-1, -6], ahead: e}]
