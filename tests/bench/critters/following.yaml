description: Each walker keeps one other in mind, and reads a field of that one in every step.
params: {walkers: 1000}
world: {edges: wrap, update: random}
species:
  walker:
    fields: {leader: nobody, wealth: (random)}
    rules:
      - set: {wealth: (/ (+ wealth (with leader wealth)) 2)}
start: {scatter: {walker: walkers}}
setup:
  - (for [one (find-all walker anywhere)] (with one (set leader (find (other walker) anywhere))))
measures:
  wealth-each: (mean (around wealth anywhere))
