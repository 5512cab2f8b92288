description: In every step, each cell changes one of its genes.
params: {genome: 8}
world: {size: [16, 16], update: random, background: cell}
species:
  cell:
    fields:
      genes: (collect [k (range genome)] 0)
    rules:
      - (set-at genes (random-int 0 (- genome 1)) (random))
measures:
  mean-gene: (mean (around (mean genes) anywhere))
