world: {size: [1e6, 1e6]}
species: {fox: {fields: {age: 0}, colour: (rgb age 0 0)}}
