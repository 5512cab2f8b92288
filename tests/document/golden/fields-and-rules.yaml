species:
  a:
    fields:
      f: {range: [0, 1]}
    always: {set: {f: 1}}
    rules:
      - when:
      - set: (f 1)
    events:
      clik: (die)
      key: (die)
      key r: (die)
      key  r: (die)
