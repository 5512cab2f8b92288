setup:
	- (die)
