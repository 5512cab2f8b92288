name: Ethnocentrism
description: >
  Helping costs, yet those who help only their own colour take over the land.
  Hammond and Axelrod's model. Squares help their own alone, dots help all, rings help nobody, and arrows only strangers.

params:
  cost: {value: 0.01, range: [0, 0.05], step: 0.005, doc: chance of a child that a helper gives up}
  benefit: {value: 0.03, range: [0, 0.1], step: 0.005, doc: chance of a child that the one who is helped gains}
  mutation: {value: 0.005, range: [0, 0.1], step: 0.005, doc: chance that a child differs in each trait}
  mortality: {value: 0.1, range: [0, 0.3], step: 0.01, doc: chance of dying in each step}

world: {size: [50, 50], edges: wrap, neighbourhood: von-neumann, update: random, pace: 60}

schedule: [arrive, help, breed, age]

phases:
  arrive: [(spawn person (find empty anywhere))]

define:
  (helps colour): (if (= colour tag) helps-own helps-others)
  (help-given): (length (filter [colour (around tag)] (helps colour)))
  (help-received): (count (where (helps (my tag))))
  (inherit trait): (!= trait (chance mutation))
  (share own others): |
    (/ (count (where (and (= helps-own own) (= helps-others others))) anywhere) (count person anywhere))

species:
  person:
    glyphs: {field: tag, chars: abcd}
    colour: (at ["tomato" "gold" "mediumseagreen" "dodgerblue"] tag)
    shape: (if helps-own (if helps-others "dot" "square") (if helps-others "arrow" "ring"))
    fields:
      tag: {start: (random-int 0 3), range: [0, 3]}
      helps-own: (chance 0.5)
      helps-others: (chance 0.5)
      fertility: 0
    phases:
      help:
        - set:
            fertility: (+ 0.12 (* benefit (help-received)) (* -1 cost (help-given)))
      breed:
        - when: (chance fertility)
          do: |
            (spawn person (find empty)
                   tag (if (chance mutation) (mod (+ tag (random-int 1 3)) 4) tag)
                   helps-own (inherit helps-own)
                   helps-others (inherit helps-others))
      age:
        - when: (chance mortality)
          do: (die)

measures:
  ethnocentric: (share true false)
  humanitarian: (share true true)
  selfish: (share false false)
  traitorous: (share false true)

charts:
  strategies: {lines: [ethnocentric, humanitarian, selfish, traitorous]}

tests:
  - name: one stranger arrives in each step, and families fill the land
    world: {size: [6, 5]}
    params: {mortality: 0}
    steps: 24
    expect:
      that: (= (count person anywhere) 30)
  - name: help that costs as much as it gives leaves the total of fertility as it was
    world: {size: [4, 2]}
    params: {cost: 0.02, benefit: 0.02, mortality: 0}
    start: {map: [aabb, acdb]}
    expect:
      that: (and (between (mean (around fertility anywhere)) 0.1199 0.1201) (> (sd (around fertility anywhere)) 0.005))
