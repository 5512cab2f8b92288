params:
  idle: 1
  rate: {value: 2, range: [0, 1]}
world: {update: scan, background: grass}
species:
  grass: {fields: {growth: 0}}
  sheep:
    rules:
      - when: (chance rate)
        do: grass
      - (move n)
      - (die)
