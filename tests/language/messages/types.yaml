world: {update: scan}
globals: {first: second, second: 1}
species:
  fox:
    colour: oragne
    fields:
      early: late
      late: 1
      heading: n
      trail: [0, 0]
      growing: (find-all fox)
    rules:
      - when: (count fox)
      - when: (and (> late 1) (find-all fox))
      - when: self
        do:
          - (+ fox 1)
          - (+ (> late 1) 1)
          - (+ [1] 1)
          - [add, late, 1]
          - (move fox)
          - (count (find fox))
          - (count (> late 1))
          - (= (find fox) fox)
          - (= late "one")
          - (set late n)
          - (set trail [1 2 3])
          - (set late (if (> late 1) 1 "one"))
          - (at [1 "one"] late)
          - (length (if (> late 1) [1] [n]))
          - (with 1 2)
          - (with {a late} 1)
          - (become fox wings 2)
          - (become fox late)
          - (become fox late 1 late 2)
          - (become outside)
          - (for [i (range 40000)] (for [j (range 40000)] (+ i j)))
          - (range 1e10)
