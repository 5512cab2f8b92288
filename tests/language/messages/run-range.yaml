world: {size: [70, 3], background: pile}
species:
  pile:
    fields:
      grains: {start: (if (and (> (x) 65) (> (y) 0)) 2 0), range: [0, 3]}
    rules: [(set grains (+ grains 1))]
