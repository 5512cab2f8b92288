stop: [>, a, b]
