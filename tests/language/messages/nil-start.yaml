world: {update: scan}
species:
  fox:
    fields: {aim: nil}
    rules: [{when: (not aim), set: {aim: (find hen)}}, (move aim)]
  hen: {}
