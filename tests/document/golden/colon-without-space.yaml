world: {seed:1}
globals: {a:1}
