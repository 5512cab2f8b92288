species:
  a:
    rules:
      - {when: (in x [2 3])}
