layers:
  rows: {positions: exact, update: scan}
  single: {positions: exact, capacity: 1}
  comb: {positions: exact, neighbourhood: hex}
  sea: {positions: exact, background: water}
species:
  water: {layer: sea, fields: {depth: 1}}
