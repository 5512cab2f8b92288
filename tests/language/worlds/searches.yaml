world: {update: scan, neighbourhood: von-neumann, background: floor}
globals:
  seen: {start: [], holds: numbers}
species:
  floor: {glyph: "."}
  wall: {glyph: "#"}
  door: {glyph: D}
  rat: {rules: [(move (way-to door floor))]}
  mason:
    rules:
      - do: [(spawn wall e), (add-to seen (or (steps-to door floor) -1)), (add-to seen (length (cluster-sizes floor)))]
  seed: {}
tests:
  - name: the way leads round a wall
    start: {map: ["r#D", ".#.", "..."]}
    steps: 5
    expect: {map: [".#D", ".#r", "..."]}
  - name: and across the seam
    world: {edges: wrap}
    start: {map: [".r#D.", "#####"]}
    steps: 2
    expect: {map: ["..#Dr", "#####"]}
  - name: without a way there is no move
    start: {map: ["r.#D"]}
    expect: {map: ["r.#D"]}
  - name: a search sees the cells as they were when the pass began
    start: {map: ["m..D"]}
    steps: 2
    expect: {that: "(= seen [3 1 -1 1])"}
  - name: where is judged before anyone is placed
    start: [{map: [".#...."]}, {fill: {seed: 1}, where: "(find [wall seed])"}]
    steps: 0
    expect: {map: ["s#s..."]}
  - name: scatter takes only cells that have room and where it holds
    start: [{map: [".#...."]}, {scatter: {seed: 2, door: 1}, where: (< (x) 4)}]
    steps: 0
    expect: {that: "(= (around (x) (find-all [seed door] anywhere)) [0 2 3])"}
