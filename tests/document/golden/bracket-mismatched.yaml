world: {size: [3, 3}
