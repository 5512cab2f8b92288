name: The smart eater
description: >
  An eater with restraint keeps the valley alive. It takes a plant only from a thicket, stops when it is full,
  breeds only away from a crowd, and remembers its heading. The first exercise of e-life, in Eloquent JavaScript.
use: [elife]

params:
  thicket: {value: 3, range: [0, 8], step: 1, doc: plants that must stand beside a plant before it is eaten}
  full: {value: 70, range: [20, 200], step: 1, doc: energy at which an eater stops eating}
  crowd: {value: 1, range: [1, 25], step: 1, doc: eaters within three cells that put one off breeding}

world: {update: scan, pace: 10}

species:
  eater: {glyph: e}  # Frees the map's O.
  smart-eater:
    glyph: O
    display: 🐑
    colour: wheat
    fields:
      energy: 20
      heading: (pick (neighbours))
    let:
      space: (find empty)
      spare: (if (< energy 10) (min 1 thicket) thicket)  # Hunger lowers its standards.
      food: (find (where (and (= self plant) (>= (count plant) spare))))
    rules:
      - name: breed
        when: (and (> energy 60) space (< (count smart-eater (moore 3)) crowd))
        do: (reproduce space)
      - name: graze
        when: (and food (< energy full))
        do: (eat food)
      - name: let the plants grow
        when: (and (< energy 30) (find plant))
        do: (wait)
      - name: roam
        do:
          - (when (!= (look heading) empty) (set heading (or space heading)))
          - (walk heading)

start:
  map: |
    ############################
    #####                 ######
    ##   ***                **##
    #   *##**         **  O  *##
    #    ***     O    ##**    *#
    #       O         ##***    #
    #                 ##**     #
    #   O       #*             #
    #*          #**       O    #
    #***        ##**    O    **#
    ##****     ###***       *###
    ############################

measures:
  eater-energy: (mean (around energy (find-all smart-eater anywhere)))

tests:
  - name: it spares a lone plant, and pays for waiting
    world: {size: [3, 1]}
    start: {map: ["O* "]}
    steps: 5
    expect:
      that: (and (= (look (cell 1 0)) plant) (between (with (cell 0 0) energy) 18.99 19.01))
  - name: it eats from a thicket
    world: {size: [3, 3]}
    start: {map: ["##*", "O**", "##*"]}
    steps: 1
    expect:
      that: (and (= (count plant anywhere) 3) (between (with (cell 0 1) energy) 23 27))
  - name: it keeps its heading
    world: {size: [9, 1]}
    start: {map: ["O        "]}
    steps: 8
    expect:
      that: (= (with (cell 8 0) energy) 12)
  - name: in a small garden it has one child, and no more
    world: {size: [4, 4]}
    start: {map: ["****", "*O**", "****", "****"]}
    steps: 60
    expect:
      that: (= (count smart-eater anywhere) 2)
  - name: it stops eating when it is full
    world: {size: [5, 5]}
    params: {full: 21}
    start: {map: ["*****", "*****", "**O**", "*****", "*****"]}
    steps: 10
    expect:
      that: (= (count plant anywhere) 23)
  - name: the valley outlives the plain eater's
    steps: 300
    expect:
      that: (and (> (count plant anywhere) 20) (> (count smart-eater anywhere) 7))
