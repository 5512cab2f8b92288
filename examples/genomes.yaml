name: Genomes and their family tree
description: >
  Genomes evolve on the bottom row, and above them stands the tree of their ancestors.
  Each child copies a parent, chosen by fitness, with a few mistakes; this is Wright and Fisher's model.
  A branch that has no living heirs is forgotten.

params:
  genes: {value: 32, range: [1, 512], step: 1, doc: the length of a genome; each gene is sound or broken}
  harm: {value: 0.1, range: [0, 0.9], step: 0.05, doc: share of its fitness that a broken gene costs}
  mutation: {value: 0.005, range: [0, 0.05], step: 0.001, doc: chance that a gene changes in a child}

world: {size: [64, 40], update: scan, pace: 10}

# From the bottom up, so that a whole branch goes in one pass.
schedule: [age, breed, {do: forget, update: scan-up}]

define:
  (living): (find-all critter anywhere)
  (cradle column): (cell column (- (height) 1))
  (broken): (- genes (sum genome))
  (mutate): |
    (for [k (sample (binomial genes mutation) (range genes))] (set-at genome k (- 1 (at genome k))))
  (bear-child column): |
    (let [child (spawn critter (cradle column) genome genome)]
      (add-to children child)
      (with child (mutate)))
  (soundness): (- 1 (/ (mean (around (broken) (living))) genes))

species:
  critter:
    glyph: o
    size: 0.9
    <<: &lineage
      shape: dot
      colour: (ramp "turbo" (- 0.95 (* 1.6 (/ (broken) genes))))
      lines: children
      fields:
        genome: (collect [k (range genes)] (random-int 0 1))
        children: {start: [], holds: occupants}
    phases:
      age: [(move n)]
  ancestor:
    <<: *lineage
    glyph: "."
    size: 0.4
    phases:
      age: [(or (move n) (die))]
      forget:
        - when: (= (length children) 0)
          do: (die)

setup:
  - (for [column (range (width))] (spawn critter (cradle column)))

phases:
  breed:
    - |
      (let [elders  (living)
            chosen  (collect [k (range (width))] (pick-by [one elders] (with one (pow (- 1 harm) (broken)))))
            parents (sort-by [one chosen] (with one (x)))]  ; so that branches never cross
        (for [column (range (width))] (with (at parents column) (bear-child column)))
        (for [one elders] (with one (become ancestor))))

measures:
  soundness: (soundness)
  genotypes: (length (distinct (around genome (living))))

charts:
  soundness: {lines: [soundness]}
  broken genes: {histogram: (around (broken) (living)), bins: 16}

tests:
  - name: without mutation, one ancestor and one genome are left
    world: {size: [5, 40]}
    params: {genes: 8, mutation: 0}
    steps: 45
    expect:
      that: (= 1 (length (distinct (around genome (living)))) (count (where (and (= self ancestor) (= (y) 0))) anywhere))
  - name: selection mends broken genes
    world: {size: [16, 3]}
    params: {genes: 8, harm: 0.5, mutation: 0.02}
    steps: 40
    expect:
      that: (> (soundness) 0.85)
