stop: [+, (count alive), 1]
