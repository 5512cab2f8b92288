species:
  a:
    rules:
      - (set label "a: b")
