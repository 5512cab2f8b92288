species:
  a:
    rules: [(max 1, 2)]
