world: {edges: open, neighbourhood: von-neumann, background: pile}
globals:
  log: {start: [], holds: numbers}
schedule:
  - {do: feed, times: 2}
  - {do: topple, until: (not (changed))}
  - note
phases:
  note: [(add-to log (step))]
species:
  pile:
    glyphs: {field: grains, chars: ".123456789abcdef"}
    fields: &sand
      grains: {start: 0, range: [0, 15]}
    phases:
      topple: [(set grains (+ (mod grains 4) (count (where (>= grains 4)))))]
  source:
    glyph: S
    fields: *sand
    phases:
      feed: [(set grains (+ grains 2))]
      topple: [(set grains (+ (mod grains 4) (count (where (>= grains 4)))))]
start: {map: [S]}
tests:
  - name: sixteen grains make the same pile on an open plane
    steps: 4
    expect: &pile
      map: ["..1..", ".212.", "11S11", ".212.", "..1.."]
      that: (= log [0 1 2 3])
  - name: as between walls
    world: {edges: wall, size: [5, 5]}
    steps: 4
    expect: *pile
