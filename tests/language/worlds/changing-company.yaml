description: Occupants that die, or move on, while a rule still has them in hand.
world: {update: scan}
globals:
  club: {start: [], holds: occupants}
  who: nobody
  visits: 0
species:
  ant:
    events:
      key d: [(set who (me))]
      click:
        - do:
            - (with-each bee (set visits (+ visits 1)) (with e (die)))
            - "(add-to club (first [one [who]] (with one (die) true)))"
  bee: {}
tests:
  - name: with-each passes over those who have died meanwhile
    start: {map: [abbbb]}
    steps: 0
    events: ["0:click:0,0"]
    expect: {map: ["ab b "], that: (= visits 2)}
  - name: one who is dead does not join a list
    start: {map: [aa]}
    steps: 0
    events: ["0:key:d", "0:click:0,0"]
    expect: {map: ["a "], that: (= (length club) 0)}
