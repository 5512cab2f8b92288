name: Cultures
description: >
  Villages borrow customs from neighbours who are like them, until only a few cultures are left.
  Axelrod's model: those who share nothing never meet, so the borders that remain are for ever.

params:
  features: {value: 5, range: [1, 15], step: 1, doc: "matters of custom, such as language and dress"}
  traits: {value: 15, range: [2, 30], step: 1, doc: ways to differ in each; more leave more cultures}

world: {size: [24, 16], neighbourhood: von-neumann, update: random, background: village, pace: 300}

define:
  (differences other): (filter [k (range features)] (!= (at culture k) (with other (at culture k))))
  (mingling): (any [way (find-all village)] (< 0 (length (differences way)) features))
  (cultures): (length (distinct (around culture anywhere)))
  (shade salt): (+ 50 (mod (sum (collect [k (range features)] (* (at culture k) (+ salt (* 7 k))))) 200))

species:
  village:
    glyph: "#"
    colour: (rgb (shade 3) (shade 11) (shade 23))
    fields:
      culture: (collect [k (range features)] (random-int 1 traits))
    let:
      partner: (find village)
      unlike: (differences partner)
      custom: (pick unlike)
    rules:
      - when: (and custom (chance (- 1 (/ (length unlike) features))))
        do: (set-at culture custom (with partner (at culture custom)))

stop: (not (find (where (mingling)) anywhere))

measures:
  cultures: (cultures)

charts:
  cultures: {lines: [cultures]}

tests:
  - name: with few traits, one culture takes all
    world: {size: [4, 3]}
    params: {traits: 2, features: 8}
    steps: 1000
    expect:
      that: (= (cultures) 1)
  - name: strangers stay strangers
    world: {size: [4, 3]}
    params: {traits: 30, features: 2}
    steps: 1000
    expect:
      that: (and (> (cultures) 7) (< (step) 100))
