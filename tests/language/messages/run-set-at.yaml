species:
  ant:
    fields: {trail: {start: [1, 2], holds: numbers}}
    rules: [(set-at trail (step) (length trail))]
start: {map: [a]}
