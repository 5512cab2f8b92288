stop: [and, true, [>=, 1, 2]]
