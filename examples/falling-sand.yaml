name: Falling sand
description: >
  Sand heaps up and sinks, while water runs off and finds its level.
  Click to add or remove stone.

params:
  sand-flow: {value: 0.4, range: [0, 1], step: 0.05, doc: chance that a hopper drops a grain in a step}
  water-flow: {value: 0.6, range: [0, 1], step: 0.05, doc: chance that a tap drips in a step}

# Sweeping from the bottom up lets a whole column fall together.
world: {size: [64, 30], update: scan-up, background: air, pace: 30}

define:
  # Straight down if one of these is there, else down a slope; nil when at rest.
  (way-down lighter): (or (find lighter s) (find lighter [sw se]))

species:
  air:
    glyph: " "
    colour: "#0d1117"
    events:
      click: [(become stone)]
  stone:
    glyph: "#"
    colour: slategray
    events:
      click: [(become air)]
  sand:
    glyph: o
    colour: (mix "goldenrod" "khaki" tint)
    fields: {tint: (random)}
    rules: ["(swap (way-down [air water]))"]
  water:
    glyph: "~"
    colour: dodgerblue
    fields: {heading: "(pick [w e])"}
    rules:
      - (or (move (way-down air)) (move heading) (set heading (turn heading 4)))
  hopper:
    glyph: V
    colour: peru
    rules:
      - when: (chance sand-flow)
        do: (spawn sand s)
  tap:
    glyph: T
    colour: lightblue
    rules:
      - when: (chance water-flow)
        do: (spawn water s)

start:
  map: |
    #             V                                  T             #
    #                                                              #
    #     ##oooooo oooooo##                                        #
    #      ##ooooooooooo##                     #           #       #
    #       ##ooooooooo##                      #           #       #
    #        ##ooooooo##                       #~~~~~~~~~~~##      #
    #         ##ooooo##                        #~~~~~~~~~~~##      #
    #          ##ooo##                         ##~~~~~~~~~###      #
    #           ## ##                           ############       #
    #                                                              #
    #                                                              #
    #           ####                              ####             #
    #              ####                       #####                #
    #                 ####                #####                    #
    #                    ###          #####                        #
    #                                                              #
    #                                                              #
    #                                                              #
    #                 #                   #                        #
    #                 #~~~~~~~~~~~~~~~~~~~#                        #
    #                 ##~~~~~~~~~~~~~~~~~##                        #
    #                  ###~~~~~~~~~~~~~###                         #
    #                    ###############                           #
    #                                                              #
    #                                                              #
    #                                                              #
    #                                               #              #
    #                                               #              #
    #                                               #              #
    ################################################################

tests:
  - name: a column falls together, a cell a step
    world: {size: [3, 5]}
    start: {map: [o, o], at: [1, 0]}
    steps: 2
    expect:
      map: ["   ", "   ", " o ", " o ", "   "]
  - name: sand slides into a heap
    world: {size: [5, 4]}
    start: {map: [o, o, o, o], at: [2, 0]}
    steps: 8
    expect:
      map: ["     ", "     ", "  o  ", " ooo "]
  - name: sand sinks through water
    world: {size: [1, 4]}
    start: {map: [o, o, "~", "~"]}
    steps: 6
    expect:
      map: ["~", "~", o, o]
  - name: water finds its level
    world: {size: [6, 3]}
    start: {map: ["~~", "~~", "~~"], at: [0, 0]}
    steps: 40
    expect:
      map: ["      ", "      ", "~~~~~~"]
  - name: taps and hoppers fill what is below them
    world: {size: [3, 3]}
    params: {sand-flow: 1, water-flow: 1}
    start: {map: ["V#T", " # ", " # "]}
    steps: 5
    expect:
      map: ["V#T", "o#~", "o#~"]
