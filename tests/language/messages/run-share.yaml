species: {fox: {}}
start: {fill: {fox: 50}}
