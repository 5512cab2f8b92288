world: {size: [7, 1], background: pool}
species:
  pool:
    glyphs: {field: depth, chars: "abcd", range: [-1, 2]}
    fields:
      depth: (at [-9 -0.26 -0.25 0.5 1.24 2 9] (x))
      twice: (* 2 depth)
measures: {total: (sum (around twice anywhere))}
tests:
  - name: each glyph shows an equal part of the range, and the outer ones what lies beyond
    steps: 0
    expect: {map: [aabccdd]}
  - name: a map stores even steps from end to end, which show as they were drawn
    world: {size: [4, 1]}
    start: {map: [dcba]}
    steps: 0
    expect:
      map: [dcba]
      that: (= (around twice anywhere) [4 2 0 -2])
