name：Life
species: {}
