world: {size: [(height), 5]}
species: {fox: {}}
