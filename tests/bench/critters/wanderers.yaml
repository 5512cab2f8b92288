description: All move at once, each toward a free neighbour, and so many want the same cell.
world: {edges: wrap, update: sync}
species:
  wanderer:
    fields: {walked: 0}
    rules:
      - when: (move (find empty))
        set: {walked: (+ walked 1)}
start: {fill: {wanderer: 0.3}}
measures:
  pace: (/ (mean (around walked anywhere)) (step))
