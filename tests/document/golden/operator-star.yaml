stop: [*, 1, 2]
