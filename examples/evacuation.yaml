name: Evacuation
description: Everyone takes the shortest way to a door, all at once. Click a wall to open another.

params:
  crowd: {value: 60, range: [1, 120], step: 1, doc: people inside}

world: {neighbourhood: von-neumann, pace: 5}

layers:
  building: {background: floor}
  people: {update: sync}

define:
  (furthest): (max (around (steps-to door floor) (find-all floor anywhere)))

species:
  floor:
    layer: building
    glyph: "."
    colour: (mix "#1d4a3a" "#10141c" (/ (or (steps-to door floor) 30) 30))
  wall:
    layer: building
    glyph: "#"
    colour: slategray
    events:
      click: [(become door)]
  door: {layer: building, glyph: D, colour: limegreen}
  walker:
    layer: people
    glyph: o
    colour: gold
    shape: dot
    size: 0.7
    rules:
      - when: (find door here)
        do: (die)
      - (move (way-to door floor))

start:
  - map: |
      ########################
      #......#........#......#
      #......#........#......#
      #......#...##...#......#
      #..........##..........#
      #......#...##...#......#
      ########........####.###
      #......#........#......#
      #...............#......D
      ########################
  - scatter: {walker: crowd}
    where: (find floor here)

stop: (= (count walker anywhere) 0)

measures:
  furthest: (furthest)

charts:
  inside: {lines: [walker]}

tests:
  - name: the furthest corner is 33 steps from the door
    steps: 0
    expect:
      that: (= (furthest) 33)
  - name: a second door shortens the way
    events: ["0:click:0,8"]
    steps: 0
    expect:
      that: (< (furthest) 25)
  - name: a door lets one out every second step, since nobody enters a cell as it is left
    params: {crowd: 30}
    steps: 200
    expect:
      that: (and (= (count walker anywhere) 0) (between (step) 60 90))
