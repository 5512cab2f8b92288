species: {ant: {rules: ["(move (pick-by [way [e w]] (dx way)))"]}}
start: {map: [a]}
