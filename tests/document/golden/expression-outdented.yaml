stop: (and true
  false
)
name: x
