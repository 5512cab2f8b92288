description: Each walker keeps one other in mind, and reads a field of that one in every step.
params: {walkers: 1000, bystanders: 0}
world: {edges: wrap, update: random}
species:
  walker:
    fields: {leader: nobody, wealth: (random)}
    rules:
      - set: {wealth: (/ (+ wealth (with leader wealth)) 2)}
  bystander:
    fields: {wealth: (random)}
start: {scatter: {walker: walkers, bystander: bystanders}}
setup:
  - "(with-each walker (set leader (find (other [walker bystander]) anywhere)))"
measures:
  wealth-each: (mean (around wealth anywhere))
