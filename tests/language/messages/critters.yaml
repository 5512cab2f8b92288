layers:
  ground: {}
  herd: {update: random, capacity: many}
globals:
  tally: {start: [], holds: numbers}
species:
  cell:
    fields:
      heat: 0
      friends: {start: [], holds: occupants}
    rules:
      - do:
          - (link friends n)
          - (with n (add-to friends (me)))
          - (add-to tally 1)
          - (swap n)
          - (with n (move e))
          - (with (spawn cell n) (set heat 1))
  sheep:
    layer: herd
    fields:
      bare: []
      mother: nobody
      genes: [1, 2]
      flock: {start: [], holds: occupants}
      course: (vector 1 0)
    rules:
      - do:
          - (add-to genes 3)
          - (add-to mother n)
          - (add-to flock 3)
          - (add-to tally n)
          - (link genes n)
          - (set-at mother 0 n)
          - (set mother 1)
          - (set course 1)
          - (let [k 1] (set k n))
          - (let [k 1] (count (where (set k 2))))
          - (+ course 1)
          - (* course course)
          - (sqrt course)
          - (+ mother course)
          - (steps-to (where mother) empty)
          - (cluster sheep)
          - (move (within 2))
          - (sd flock)
measures: {who: (id), whom: (me), near: (count sheep (within 2))}
