gridrule: 0
