species: {ant: {rules: [(while true 0)]}}
start: {map: [a]}
