globals: {trail: [0, 0]}
species: {fox: {}}
setup: [(set trail (range (at trail 0)))]
