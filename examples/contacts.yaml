name: Who infected whom
description: >
  A disease goes from friend to friend, and a line leads from each case to its source.
  The people stand in a circle; choose the network that links them. Click to infect someone.
use: [networks]

params:
  people: {value: 150, range: [10, 2000], step: 10, doc: how many there are}
  network: {value: '"random"', choices: ['"random"', '"small world"', '"hubs"'], doc: who is friends with whom}
  contacts: {value: 4, range: [2, 10], step: 2, doc: mean number of friends}
  contagion: {value: 0.5, range: [0, 1], step: 0.05, doc: chance of passing it to each friend}
  first-cases: {value: 5, range: [1, 20], step: 1, doc: people who are sick at the start}

world: {size: [48, 48], update: random, positions: exact, pace: 2}

schedule: [meet, progress]

define:
  (seat k): |
    (let [way (polar 0.47 (/ (* 2 pi k) people))]
      (point (* (width) (+ 0.5 (dx way))) (* (height) (+ 0.5 (dy way)))))

species:
  well:
    glyph: "."
    colour: mediumseagreen
    <<: &person
      shape: dot
      size: (* 0.4 (sqrt (+ 1 (length friends))))
      lines: source
      fields:
        friends: {start: [], holds: occupants}
        source: nobody
    events:
      click: [(become sick)]
  exposed:
    <<: *person
    colour: gold
    phases:
      progress: [(become sick)]
  sick:
    <<: *person
    glyph: "#"
    colour: orangered
    phases:
      meet:
        - (for [friend (find-all well friends)] (when (chance contagion) (with friend (become exposed source (me)))))
      progress: [(become recovered)]
  recovered:
    <<: *person
    glyph: o
    colour: slateblue

setup:
  - |
    (let [everyone (collect [k (range people)] (spawn well (seat k)))]
      (cond (= network "random") (random-network everyone contacts)
            (= network "small world") (small-world-network everyone contacts 0.1)
            (preferential-network everyone contacts))
      (for [case (sample first-cases everyone)] (with case (become sick))))

stop: (= (count sick anywhere) 0)

measures:
  attack-rate: (/ (count recovered anywhere) people)
  traced: (count (where source) anywhere)

charts:
  cases: {lines: [sick, recovered]}
  friends: {histogram: (around (length friends) anywhere), bins: 12}

tests:
  - name: every case but the first caught it from a friend
    params: {people: 40, contagion: 0.8}
    steps: 40
    expect:
      that: (= (count (where (in source friends)) anywhere) (- (count recovered anywhere) first-cases))
  - name: a sure disease reaches all of a connected network
    params: {people: 40, network: '"hubs"', contagion: 1, first-cases: 1}
    steps: 40
    expect:
      that: (= (count recovered anywhere) 40)
