species:
  a:
    rules:
      - when: > energy 15
