species:
  ant: {fields: {trail: {start: [], holds: places}, mate: nobody}}
  bee: {fields: {trail: {start: [], holds: numbers}, mate: (vector 0 0)}}
  fly: {fields: {eggs: {start: 3, holds: numbers}}}
