params: {case: (value "none")}
world: {size: [5, 1], update: random}
globals:
  seen: {start: [], holds: numbers}
  club: {start: [], holds: occupants}
  stops: {start: [], holds: places}
  answers: {start: [], holds: numbers}
define:
  (nth k): (find node (cell (- k 1) 0))
  (ids list): (collect [one list] (with one (id)))
  (circle k): (with (nth k) (ids friends))
  (note truth): (add-to answers (if truth 1 0))
  (befriend-all): (with (nth 1) (for [k [2 3 4 5]] (link friends (nth k))))
species:
  node:
    fields: &person
      friends: {start: [], holds: occupants}
      genes: [1, 2, 3]
      diary: {start: [7], holds: numbers}
  hub: {fields: *person}
  rock: {}
start: {map: [nnnnn]}
setup:
  - when: (= case "link")
    do: |
      (with (nth 1)
        (note (link friends e)) (note (link friends e)) (note (with e (link friends w)))
        (note (link friends here)) (note (link friends nobody)) (note (link friends (nth 4))))
  - when: (= case "unlink")
    do: [(befriend-all), (with (nth 3) (note (unlink friends (nth 1))) (note (unlink friends (nth 1))))]
  - when: (= case "death")
    do: [(befriend-all), (with (nth 3) (die)), (spawn node (cell 2 0))]
  - when: (= case "become")
    do: [(befriend-all), (with (nth 1) (become hub))]
  - when: (= case "no list")
    do: [(with (nth 2) (become rock)), (with (nth 1) (note (link friends e)))]
  - when: (= case "unlink in a loop")
    do: [(befriend-all), "(with (nth 1) (for [one friends] (add-to seen (with one (id))) (unlink friends one)))"]
  - when: (= case "grow in a loop")
    do: "(with (nth 1) (add-to diary 8) (for [day diary] (add-to diary (+ day 10)) (add-to seen day)))"
  - when: (= case "death in a loop")
    do:
      - (befriend-all)
      - (with (nth 1) (for [one friends] (add-to seen (or (with one (id)) 0)) (with (nth 4) (die)) (spawn node (cell 3 0))))
  - when: (= case "twice")
    do: "(do (for [k [2 3 2 4 2]] (add-to club (nth k))) (note (remove-from club (nth 2))) (note (remove-from club (nth 5))))"
  - when: (= case "index")
    do: [(set club (find-all node anywhere)), (with (nth 2) (die)), (set-at club 1 (nth 5))]
  - when: (= case "copy")
    do: |
      (with (nth 1)
        (with e (die))
        (spawn node e diary diary genes genes)
        (set-at diary 0 9) (set-at genes 2 9)
        (let [before diary] (add-to diary 4) (set seen before)))
  - when: (= case "places")
    do: [(add-to stops (nth 2)), (add-to stops (cell 4 0)), (add-to club (nth 2)), (with (nth 2) (swap w)), (with (nth 5) (die))]
tests:
  - name: a link is made once, in both lists, and never with oneself
    params: {case: (value "link")}
    expect: {that: "(and (= answers [1 0 0 0 0 1]) (= (circle 1) [2 4]) (= (circle 2) [1]) (= (circle 4) [1]))"}
  - name: unlink takes both out, and keeps the order
    params: {case: (value "unlink")}
    expect: {that: "(and (= answers [1 0]) (= (circle 1) [2 4 5]) (= (circle 3) []))"}
  - name: no link is left to the dead, nor passes to the newborn in its place
    params: {case: (value "death")}
    expect:
      that: |
        (and (= (circle 1) [2 4 5]) (= (circle 3) [])
             (with (nth 1) (= [(length friends) (count node friends) (with (at friends 1) (id))] [3 3 4])))
  - name: links outlast become
    params: {case: (value "become")}
    expect: {that: "(and (with (cell 0 0) (= (ids friends) [2 3 4 5])) (with (nth 2) (= (count hub friends) 1)))"}
  - name: one who has no such list is not linked
    params: {case: (value "no list")}
    expect: {that: "(and (= answers [0]) (= (circle 1) []))"}
  - name: a loop that empties its list misses nobody
    params: {case: (value "unlink in a loop")}
    expect: {that: "(and (= seen [2 3 4 5]) (= (sum (around (length friends) anywhere)) 0))"}
  - name: a loop that lengthens its list ends
    params: {case: (value "grow in a loop")}
    expect: {that: "(and (= seen [7 8]) (with (nth 1) (= diary [7 8 17 18])))"}
  - name: one who dies during a loop is nil when its turn comes
    params: {case: (value "death in a loop")}
    expect: {that: "(= seen [2 3 0 5])"}
  - name: remove-from takes only the first
    params: {case: (value "twice")}
    expect: {that: "(and (= answers [1 0]) (= (ids club) [3 2 4 2]))"}
  - name: set-at counts only the living
    params: {case: (value "index")}
    expect: {that: "(= (ids club) [1 5 4 5])"}
  - name: a copy of a list is a list of its own
    params: {case: (value "copy")}
    expect: {that: "(and (= seen [9]) (with (nth 1) (= [diary genes] [[9 4] [1 2 9]])) (with (nth 2) (= [diary genes] [[7] [1 2 3]])))"}
  - name: places stay where occupants go
    params: {case: (value "places")}
    expect: {that: "(and (= (around (x) stops) [1 4]) (= (around (x) club) [0]) (= (count node stops) 1))"}
