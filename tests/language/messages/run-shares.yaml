species: {fox: {}, hen: {}}
start: {fill: {fox: 0.7, hen: 0.7}}
