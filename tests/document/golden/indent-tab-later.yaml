species:
  a: {}
	b: {}
