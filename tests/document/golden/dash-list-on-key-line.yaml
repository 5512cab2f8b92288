species:
  a:
    rules: - (die)
