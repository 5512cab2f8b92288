stop: (and true  # the first
  false)
