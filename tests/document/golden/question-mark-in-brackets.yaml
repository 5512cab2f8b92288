stop: [hungry?, 1]
