world: {edges: open}
species:
  ant:
    rules:
      - do:
          - (id)
          - (move n)
          - (spawn ant n)
          - (steps-to ant empty)
          - (cluster ant)
          - (count ant (within 2))
  bee:
    fields:
      mate: nobody
      notes: {start: [], holds: numbers}
