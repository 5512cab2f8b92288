name: Wireworld
description: >
  Electrons run along wires, through clocks, diodes and a logic gate.
  At the top, two clocks feed an exclusive-or gate; below, one diode passes a clock's pulses and one blocks them.
  Brian Silverman's rule. Click to lay a wire, and again to spark it.

world: {size: [60, 24], background: board, pace: 10}

species:
  board:
    glyph: " "
    colour: "#0b1410"
    events:
      click: [(become wire)]
  wire:
    glyph: "."
    colour: "#9c5f22"
    rules:
      - when: (in (count head) [1 2])
        do: (become head)
    events:
      click: [(become head)]
  head:
    glyph: "@"
    colour: lightcyan
    rules: [(become tail)]
    events:
      click: [(become board)]
  tail:
    glyph: o
    colour: deepskyblue
    rules: [(become wire)]

start:
  map: |2
        o@...
       .     ................
        .....                .
                            ....
                            .  .........................
                            ....
     o@......                .
    .        ................
     ........



                          ..
                 .......... ............................
                .         ..
       o@....   .
      .      ...
       ......   .
                .         ..
                 ......... .............................
                          ..

tests:
  - name: a diode passes an electron one way
    world: {size: [9, 3]}
    start: {map: ["   ..    ", "o@.. ....", "   ..    "]}
    steps: 7
    expect:
      map: ["   ..    ", ".... ..o@", "   ..    "]
  - name: and blocks it the other way
    world: {size: [9, 3]}
    start: {map: ["   ..    ", ".... ..@o", "   ..    "]}
    steps: 6
    expect:
      that: (= (count head anywhere) 0)
  - name: the gate passes one input
    world: {size: [10, 7]}
    start:
      map: ["o@.       ", "   .      ", "  ....    ", "  .  .....", "  ....    ", "   .      ", "...       "]
    steps: 8
    expect:
      that: (= (look (cell 9 3)) head)
  - name: and not two
    world: {size: [10, 7]}
    start:
      map: ["o@.       ", "   .      ", "  ....    ", "  .  .....", "  ....    ", "   .      ", "o@.       "]
    steps: 8
    expect:
      that: (= (count head anywhere) 0)
