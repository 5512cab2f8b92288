params: {reach: 1}
world: {size: [7, 5], neighbourhood: (moore reach)}
species:
  dot: {glyph: o}
start: {fill: {dot: 1}}
tests:
  - name: outside stands beyond a wall
    expect: {that: "(= (with (cell 0 0) [(count dot) (count outside) (look (offset -99 0))]) [3 5 outside])"}
  - name: each axis has its own edge
    world: {edges: [wrap, wall]}
    expect: {that: (= (with (cell 0 0) (count dot)) 5)}
  - name: on a narrow torus one cell counts again and again
    world: {size: [2, 1], edges: wrap}
    start: {map: "o "}
    expect: {that: "(= (around (count dot) [(cell 0 0) (cell 1 0)]) [2 6])"}
  - name: ways go the short way round a torus, where cells wrap too
    world: {edges: wrap}
    expect: {that: "(= (with (cell -7 10) [(x) (y) (dx (cell 6 0)) (dy (cell 0 3)) (distance (cell 4 0))]) [0 0 -1 -2 3])"}
  - name: a neighbourhood may use a param
    params: {reach: 2}
    expect: {that: (= (with (cell 3 2) (count dot)) 24)}
  - name: a neighbourhood may be a list
    world: {neighbourhood: [n, (offset 2 0)]}
    expect: {that: "(= (with (cell 3 2) (collect [spot (find-all dot)] (with spot (x)))) [3 5])"}
  - name: hexagonal neighbours are six, and mutual
    world: {neighbourhood: hex, edges: wrap}
    expect:
      that: |
        (= (count (where (let [home (cell (x) (y))]
                           (= 6 (count (where (in home (find-all dot)))))))
                  anywhere)
           35)
