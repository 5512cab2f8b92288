description: A million people, linked at random to four friends each.
params: {people: 1000000}
world: {size: [1500, 1500], update: random}
species:
  person:
    fields:
      friends: {start: [], holds: occupants}
start: {scatter: {person: people}}
setup:
  - (repeat (* people 2) (with (find person anywhere) (link friends (find (other person) anywhere))))
measures:
  friends-each: (mean (around (length friends) anywhere))
