# The first rule gives the field its type, in the middle of a sync turn.
species:
  site:
    fields: {bit: (+ 1}
    rules:
      - {when: (= (x) 0), set: {bit: 1}}
      - set: {bit: 0}
