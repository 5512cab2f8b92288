species:
  sheep:
    phases:
      graze: [(die)]
