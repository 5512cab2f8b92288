# Everything that a critter can hold.
world: {size: [5, 3], edges: wrap}
globals:
  chief: nobody
  goal: (point 1.5 0.25)
  club: {start: [], holds: occupants}
  wind: (vector 0.5 -0.0)
layers:
  ground: {update: random}
  air: {positions: exact}
species:
  ant:
    fields: &memory
      mate: nobody
      home: (cell (x) 0)
      friends: {start: [], holds: occupants}
      route: {start: [], holds: places}
      diary: {start: [0.1], holds: numbers}
      course: (polar 0.7 (x))
    rules: &live
      - do:
          - (set mate (find (other self) anywhere))
          - (add-to friends (find [ant bee] anywhere))
          - (add-to route (or (nearest bee anywhere) here))
          - (add-to diary (or (with mate (id)) 0))
          - (add-to diary (count (where (= mate nobody)) anywhere))
          - (move (+ course wind))
  bee: {layer: air, fields: *memory, rules: *live}
start: {scatter: {ant: 2, bee: 2}}
setup: [{set: {chief: (find bee anywhere), club: (find-all ant anywhere)}}]
