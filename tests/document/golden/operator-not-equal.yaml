stop: [!=, a, b]
