name: Sugarscape
description: >
  Foragers crowd onto two hills of sugar, and a few grow rich. Each walks to the sweetest free cell that it can see,
  and is replaced by a stranger when it starves or grows old. After Epstein and Axtell's Growing Artificial Societies.

params:
  density: {value: 0.1, range: [0.01, 0.5], step: 0.01, doc: foragers for each cell}
  growback: {value: 1, range: [0, 4], step: 1, doc: sugar that a cell regains in each step}
  best-vision: {value: 6, range: [1, 10], step: 1, doc: the most cells that a forager can see}
  worst-appetite: {value: 4, range: [1, 6], step: 1, doc: the most sugar that a forager burns in a step}

world: {size: [50, 40], edges: wrap, pace: 10}

layers:
  land: {background: plot}
  people: {update: random}

define:
  (hill across down): (- 5 (* 12 (distance (vector (- (/ (x) (width)) across) (- (/ (y) (height)) down)))))
  (in-sight): (join (ray n vision) (ray e vision) (ray s vision) (ray w vision))
  (sugar-at spot): (with (on land spot) sugar)
  # 0 when all are equally rich, and near 1 when one has everything.
  (gini sorted): |
    (let [size (length sorted)]
      (/ (sum (collect [k (range size)] (* (- (+ k k 1) size) (at sorted k))))
         (* size (sum sorted))))

species:
  plot:
    layer: land
    glyphs: {field: sugar, chars: " .:+*"}
    colour: (mix "#14100a" "goldenrod" (/ sugar 5))
    fields:
      richness: {start: (clamp (floor (max (hill 0.7 0.3) (hill 0.3 0.7))) 0 4), range: [0, 4]}
      sugar: {start: richness, range: [0, 4]}
    rules:
      - set: {sugar: (min richness (+ sugar growback))}
  forager:
    layer: people
    glyph: "@"
    colour: (mix "deepskyblue" "white" (/ wealth 120))
    fields:
      vision: (random-int 1 best-vision)
      appetite: (random-int 1 worst-appetite)
      wealth: (random-int 5 25)
      steps-left: (random-int 60 100)
    let:
      free: (filter [way (in-sight)] (= (look way) empty))
      # Of two equally sweet cells, the nearer wins.
      goal: (max-by [way (join [here] free)] (- (sugar-at way) (/ (distance way) 100)))
    rules:
      - do:
          - (move goal)
          - (set wealth (- (+ wealth (sugar-at here)) appetite))
          - (with (on land here) (set sugar 0))
          - (set steps-left (- steps-left 1))
          - (when (or (<= wealth 0) (= steps-left 0)) (spawn forager (find empty anywhere)) (die))

start:
  scatter: {forager: (* density (width) (height))}

measures:
  inequality: (gini (sort (around wealth (on people anywhere))))
  mean-vision: (mean (around vision (on people anywhere)))
  mean-appetite: (mean (around appetite (on people anywhere)))

tests:
  - name: a forager climbs to the sweetest cell in sight, and eats it bare
    world: {size: [7, 3], edges: wall}
    params: {best-vision: 1, worst-appetite: 1, growback: 0}
    start: {map: ["   +   ", "  .@*  ", "   :   "]}
    steps: 1
    expect:
      that: (and (= (look (on people (cell 4 1))) forager) (= (sugar-at (cell 4 1)) 0))
  - name: sugar grows back, up to what the land can bear
    world: {size: [10, 10]}
    start: {map: [".", "."], at: [7, 3]}
    steps: 2
    expect:
      that: (and (= (sugar-at (cell 7 3)) 3) (= (count (where (> sugar richness)) anywhere) 0))
  - name: the old are replaced
    world: {size: [10, 10]}
    params: {worst-appetite: 1}
    steps: 101
    expect:
      that: (> (min (around steps-left (on people anywhere))) 0)
  - name: the hungry die out and the rich pull ahead, while the number stays
    world: {size: [36, 36]}
    steps: 50
    expect:
      that: |
        (and (= (count forager anywhere) 130)
             (< (mean (around appetite (on people anywhere))) 2.4)
             (> (gini (sort (around wealth (on people anywhere)))) 0.33))
