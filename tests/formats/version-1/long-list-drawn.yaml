gridrule: 1

snapshot:
  step: 1
  checksum: xxh3-bb987bf4aaec9145

globals:
  record: (collect [i (range 70)] 0)

world:
  size: [3, 2]
  seed: 2

layers:
  ground: {}
  herd: {update: random, capacity: many}

species:
  moss:
    glyph: m
    fields:
      trail: (collect [i (range 100)] (mod (+ i (x)) 7))
    rules:
      - |-
        (set trail
             (push trail
                   (+ (at trail (random-int 0 99))
                      (pick trail)
                      (sum (collect [t trail] (if (chance 0.1) t 0))))))
  mite:
    layer: herd
    glyph: m
    fields:
      trail: (collect [i (range 100)] (mod (+ i (x)) 7))
    rules:
      - when: (chance 0.3)
        do: |-
          (spawn mite
            (pick (neighbours))
            trail
            (collect [t trail] (+ t (normal 0 1))))
      - (set trail (push trail (or (max-by [t trail] (random)) 0)))

start:
  - fill: {moss: 0.4, mite: 0.2}

each-step:
  - (set record (push record (+ (random) (at record 69))))

state:
  size: [3, 2]
  events: 0
  changed: true
  stopped: false
  globals:
    record:
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0
      - 0.5924555559296747
  layers:
    - name: ground
      legend: {" ": empty, m: moss}
      map:
        - "m m"
        - "   "
      occupants:
        - [moss, 0, 0, {trail: [1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 28]}]
        - [moss, 2, 0, {trail: [3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 24]}]
    - name: herd
      crowd: 1
      legend: {" ": empty, m: mite}
      map:
        - " m "
        - "   "
      occupants:
        - [mite, 1, 0, {trail: [2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 2]}]
