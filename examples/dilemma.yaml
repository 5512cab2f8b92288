name: The prisoner's dilemma
description: >
  Each player copies its most successful neighbour, and one cheat unfolds into a kaleidoscope.
  Nowak and May's game, in which 31.8% cooperate in the long run. Those who have just changed sides are brighter.
  Click to change a player's mind.

params:
  temptation: {value: 1.85, range: [1, 2.2], step: 0.05, doc: "what a cheat takes from a cooperator, where cooperators give each other 1"}
  cheats: {value: 0, range: [0, 1], step: 0.05, doc: "share who cheat at the start, besides the one in the middle"}

world: {size: [99, 99], background: cooperator, pace: 5}

schedule: [play, imitate]

define:
  (circle): (join [here] (neighbours))
  (cooperating): (/ (count cooperator anywhere) (* (width) (height)))

species:
  cooperator:
    glyph: "."
    colour: (if convert "turquoise" "#1b2a6b")
    <<: &player
      fields: {score: 0, convert: false}
      phases:
        play:
          - set: {score: (* (count cooperator (circle)) (if (= self cheat) temptation 1))}
        imitate:
          - (let [winner (look (best score (circle)))] (become winner convert (!= winner self)))
    events:
      click: [(become cheat)]
  cheat:
    <<: *player
    glyph: "#"
    colour: (if convert "gold" "crimson")
    events:
      click: [(become cooperator)]

start:
  - fill: {cheat: cheats}
  - map: "#"

measures:
  cooperating: (cooperating)

charts:
  cooperating: {lines: [cooperating]}

tests:
  - name: a lone cheat converts its neighbours
    world: {size: [9, 9]}
    steps: 1
    expect:
      that: (= (count cheat anywhere) 9)
  - name: a square of cooperators grows among cheats
    world: {size: [6, 6]}
    start: {map: ["######", "######", "##..##", "##..##", "######", "######"]}
    expect: {map: ["######", "#....#", "#....#", "#....#", "#....#", "######"]}
