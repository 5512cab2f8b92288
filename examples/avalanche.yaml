name: Avalanches
description: >
  One grain falls in each step, and the pile topples until it rests.
  Bak, Tang and Wiesenfeld's sandpile steepens by itself, until a grain may start an avalanche of any size.
  A cell glows when it has toppled.

world: {size: [64, 64], neighbourhood: von-neumann, background: pile, pace: 300}

schedule:
  - drop
  - {do: topple, until: (not (changed))}

phases:
  drop:
    - (with (find pile anywhere) (set grains (+ grains 1)))

species:
  pile:
    glyphs: {field: grains, chars: " .:#4567"}
    colour: (ramp "inferno" (+ (/ grains 20) (* 0.85 (pow 0.93 (- (step) toppled-at)))))
    fields:
      grains: {start: 0, range: [0, 7]}
      toppled-at: -100
    phases:
      topple:
        - set:
            grains: (+ (mod grains 4) (count (where (>= grains 4))))
            toppled-at: (if (>= grains 4) (step) toppled-at)

measures:
  mean-height: (mean (around grains anywhere))
  area: (count (where (= toppled-at (- (step) 1))) anywhere)

tests:
  - name: an avalanche is over within its step
    world: {size: [3, 3]}
    start: {map: ["###", "###", "###"]}
    expect:
      that: (and (< (max (around grains anywhere)) 4) (= (around toppled-at anywhere) [0 0 0 0 0 0 0 0 0]))
  - name: no grain is lost before one reaches the edge
    world: {size: [12, 12]}
    steps: 20
    expect:
      that: (= (sum (around grains anywhere)) 20)
