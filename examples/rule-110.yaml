name: Rule 110
description: >
  One row of cells, each following itself and its two neighbours, can compute anything.
  The bottom row is the automaton, and any rows above it show its past.
  Try rules 30, 90 and 184 too. Click a cell of the bottom row to flip it.

params:
  rule: {value: 110, range: [0, 255], step: 1, doc: "Wolfram's number: its bit N is what the pattern N, in binary, becomes"}
  noise: {value: 0, range: [0, 1], step: 0.05, doc: "share of the row that starts on, besides the middle cell"}

world: {size: [96, 48], edges: [wrap, wall], background: site, pace: 30}

define:
  (present): (= (y) (- (height) 1))
  (bit-of number place): (mod (floor (/ number (pow 2 place))) 2)

species:
  site:
    glyphs: {field: bit, chars: " #"}
    colour: (cond (= bit 0) "#10131c" (present) "white" "turquoise")
    fields:
      bit:
        start: (if (and (present) (or (= (x) (floor (/ (width) 2))) (chance noise))) 1 0)
        range: [0, 1]
    rules:
      - when: (present)
        set:
          bit: (bit-of rule (+ (* 4 (with w bit)) (* 2 bit) (with e bit)))
      - set: {bit: (with s bit)}
    events:
      click:
        - set: {bit: (- 1 bit)}

measures:
  density: (mean (collect [column (range (width))] (with (cell column (- (height) 1)) bit)))

tests:
  - name: all eight patterns, in a world of one row
    world: {size: [8, 1]}
    start: {map: ["   # ###"]}
    steps: 1
    expect:
      map: ["  #### #"]
  - name: rule 110 grows to the left
    world: {size: [11, 6]}
    steps: 5
    expect:
      map: ["     #     ", "    ##     ", "   ###     ", "  ## #     ", " #####     ", "##   #     "]
  - name: rule 90 draws Sierpinski's triangle
    world: {size: [9, 4]}
    params: {rule: 90}
    steps: 3
    expect:
      map: ["    #    ", "   # #   ", "  #   #  ", " # # # # "]
