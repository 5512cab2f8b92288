start:
  map: [
    .o.,  # the top
    ###,
    .o.]
