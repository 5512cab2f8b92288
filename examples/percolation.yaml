name: Percolation
description: >
  Pores open at random in a rock, and join up until one cluster reaches from top to bottom.
  In a large rock that happens when 59.3% are open. The colour of a cluster shows its size.

params:
  opening: {value: 0.004, range: [0.001, 0.05], step: 0.001, doc: share of the rock that opens in each step}

world: {size: [128, 96], neighbourhood: von-neumann, background: rock, pace: 10}

define:
  (clusters-in row): (around (cluster pore) (collect [column (range (width))] (cell column row)))
  (spanned): (let [top (clusters-in 0)] (any [one (clusters-in (- (height) 1))] (in one top)))
  (share cells): (/ cells (* (width) (height)))
  (open): (share (count pore anywhere))
  (biggest): (share (or (max (cluster-sizes pore)) 0))
  (log10-sizes): (collect [size (cluster-sizes pore)] (/ (log size) (log 10)))

species:
  rock:
    glyph: "#"
    colour: "#0d0b14"
    fields: {hardness: (random)}
    rules:
      - when: (< hardness (* opening (+ (step) 1)))
        do: (become pore)
  pore:
    glyph: "."
    colour: (ramp "inferno" (+ 0.15 (* 0.75 (/ (log (cluster-size pore)) (log (* (width) (height)))))))

stop: (spanned)

measures:
  open: (open)
  biggest: (biggest)

charts:
  biggest cluster: {x: (open), y: (biggest)}
  cluster sizes: {histogram: (log10-sizes), bins: 12}

tests:
  - name: pores join by their sides, and not by their corners
    world: {size: [5, 3]}
    start: {map: ["..#.#", "#.##.", "##.#."]}
    steps: 0
    expect:
      that: (and (= (cluster-sizes pore) [3 2 1 1]) (not (spanned)))
  - name: it stops once a cluster spans the rock
    world: {size: [16, 16]}
    params: {opening: 0.05}
    steps: 20
    expect:
      that: (and (spanned) (between (open) 0.4 0.8))
