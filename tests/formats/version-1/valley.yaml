gridrule: 1
name: The valley
description: Plants and plant eaters boom and crash. The map is from Eloquent JavaScript.

snapshot:
  step: 20
  checksum: xxh3-eb8ec96a5f9c942c

define:
  (wait): (do (set energy (- energy 0.2)) (when (<= energy 0) (die)))
  (grow): (set energy (+ energy 0.5))
  (walk to): (if (and (> energy 1) (move to)) (set energy (- energy 1)) (wait))
  (eat prey): |-
    (let [meal (with prey energy)]
      (if meal (do (set energy (+ energy meal)) (with prey (die))) (wait)))
  (reproduce to): |-
    (let [baby (spawn self to) cost (with baby (* 2 energy))]
      (if (> energy cost)
          (set energy (- energy cost))
          (do (with baby (die)) (wait))))

world:
  seed: 11
  update: scan

species:
  wall: {glyph: "#", colour: dimgray}
  bouncer:
    glyph: o
    fields:
      heading: (pick (neighbours))
    rules:
      - do:
          - (when (!= (look heading) empty) (set heading (or (find empty) s)))
          - (move heading)
  follower:
    glyph: "~"
    fields: {heading: s}
    rules:
      - |-
        (let [from (if (= (look (turn heading -3)) empty) heading (turn heading -2))
              gap (first [k (range 8)] (= (look (turn from k)) empty))]
          (set heading (turn from (or gap 0)))
          (move heading))
  plant:
    glyph: "*"
    display: "🌿"
    colour: forestgreen
    fields:
      energy: (random 3 7)
    rules:
      - when: (and (> energy 15) (> (count empty) 0))
        do: (reproduce (find empty))
      - when: (< energy 20)
        do: (grow)
      - (wait)
  eater:
    glyph: O
    display: "🐑"
    colour: wheat
    fields: {energy: 20}
    let:
      space: (find empty)
      food: (find plant)
    rules:
      - when: (and (> energy 60) space)
        do: (reproduce space)
      - when: food
        do: (eat food)
      - (walk space)

start:
  - map: |-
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

state:
  size: [28, 12]
  events: 0
  changed: true
  stopped: false
  layers:
    - name: world
      legend: {" ": empty, "#": wall, "*": plant, O: eater}
      map:
        - "############################"
        - "#####                 ######"
        - "##  **                 ***##"
        - "#  **## O         *     **##"
        - "#    *     O      ##      *#"
        - "#                 ## O   * #"
        - "#             O   ##       #"
        - "#           #        OO    #"
        - "#**         #            O #"
        - "#****       ##**           #"
        - "##**  O    ###***        ###"
        - "############################"
      occupants:
        - [plant, 4, 2, {energy: 3.529954208137074}]
        - [plant, 5, 2, {energy: 8.245474977770648}]
        - [plant, 23, 2, {energy: 7.257897630922068}]
        - [plant, 24, 2, {energy: 3.673798106304787}]
        - [plant, 25, 2, {energy: 14.506195944577104}]
        - [plant, 3, 3, {energy: 5.146536514971329}]
        - [plant, 4, 3, {energy: 4.899485718170141}]
        - [eater, 8, 3, {energy: 8}]
        - [plant, 18, 3, {energy: 14.747528255388941}]
        - [plant, 24, 3, {energy: 6.044247506933845}]
        - [plant, 25, 3, {energy: 6.20438338001502}]
        - [plant, 5, 4, {energy: 13.1141948412033}]
        - [eater, 11, 4, {energy: 15.863569685197234}]
        - [plant, 26, 4, {energy: 6.475242797534202}]
        - [eater, 21, 5, {energy: 23.773142448440495}]
        - [plant, 25, 5, {energy: 4.971468653263102}]
        - [eater, 14, 6, {energy: 22.213792650173673}]
        - [eater, 21, 7, {energy: 0.8}]
        - [eater, 22, 7, {energy: 19}]
        - [plant, 1, 8, {energy: 14.560471487641596}]
        - [plant, 2, 8, {energy: 4.965514884084926}]
        - [eater, 25, 8, {energy: 47.36656016045265}]
        - [plant, 1, 9, {energy: 5.074049275293689}]
        - [plant, 2, 9, {energy: 13.487680939404655}]
        - [plant, 3, 9, {energy: 6.840586511047755}]
        - [plant, 4, 9, {energy: 3.851649036985462}]
        - [plant, 14, 9, {energy: 15.123925887594092}]
        - [plant, 15, 9, {energy: 14.782859025320656}]
        - [plant, 2, 10, {energy: 4.468203539270199}]
        - [plant, 3, 10, {energy: 7.684691692199248}]
        - [eater, 6, 10, {energy: 23.501119013168903}]
        - [plant, 14, 10, {energy: 14.686996211257465}]
        - [plant, 15, 10, {energy: 14.684146849767417}]
        - [plant, 16, 10, {energy: 14.003750692445513}]
