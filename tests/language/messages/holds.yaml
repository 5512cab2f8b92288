species:
  ant: {fields: {trail: {start: [], holds: cells}}}
  bee: {fields: {trail: {start: [], holds: numbers, range: [0, 1]}}}
schedule: [{times: 2}, {do: world, update: together}, {do: world, every: 2}]
start: [{map: a, where: true}]
