globals: {size: 1e12}
species: {fox: {}}
stop: (> (length (range size)) 0)
