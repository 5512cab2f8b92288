species:
	a: {}
