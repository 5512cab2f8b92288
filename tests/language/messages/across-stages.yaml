# Mistakes of reading and of checking come together, and none is blamed for another.
params:
  speed: (+ 1
  hunger: {valeu: 2}
define:
  (broken a): (* a (+ 2 a)
world: {size: 12, update: randm}
species:
  fox:
    glyph: ab
    feilds: {energy: 9}
    let: {age: (+ 1 2))}
    memory: {home: 0}
    rules:
      - when: (> (broken speed) age)
        do: (move n)
      - when: (> home hunger)
        do: (die)
      - wehn: (> enrgy 1)
        do: (move s)
      - do: (set energy (+ energy "one"))
start:
  map: ["a.a"]
