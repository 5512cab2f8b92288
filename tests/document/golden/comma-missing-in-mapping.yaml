world: {size: [3, 3] edges: wrap}
