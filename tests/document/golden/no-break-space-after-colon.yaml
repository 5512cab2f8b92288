name: Life
species: {}
