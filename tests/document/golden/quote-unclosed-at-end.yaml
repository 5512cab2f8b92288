species: {}
name: 'Life