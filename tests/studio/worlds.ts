// Worlds that several tests use.

/** It has phases, links and charts, and a species with the name of an operator. */
export const hive = `params: {swarm: 6}
world: {size: [12, 8], update: random, seed: 1, background: meadow}
species:
  meadow: {glyph: "."}
  link: {glyph: "-"}
  bee:
    lines: friends
    fields:
      friends: {start: [], holds: occupants}
    phases:
      meet: (link friends (find (other bee) anywhere))
      fly:
        - when: (chance 0.5)
          do: (move (find empty))
  wasp:
    lines: foes
    phases:
      fly: [[link, foes, [find, bee]]]
    fields: {foes: {holds: occupants}}
start:
  - scatter: {wasp: 1}
  - scatter: {bee: swarm}
    where: (< (x) 6)
phases:
  rest: (with (find wasp anywhere) (die))
schedule: [meet, {do: fly, times: 2}, rest]
charts:
  all: {lines: [bee, wasp, link]}
  bees: {lines: bee}
`;
