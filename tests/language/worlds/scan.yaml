world: {update: scan, background: air}
globals: {turns: 0}
species:
  air: {glyph: "."}
  runner: {glyph: ">", rules: [(move e)]}
  sand: {glyph: s, rules: [(move s)]}
  vine: {glyph: v, rules: [(spawn vine e)]}
  back-vine: {glyph: w, rules: [(spawn back-vine w)]}
  counter: {glyph: c, rules: [(set turns (+ turns 1))]}
  swapper: {glyph: x, rules: [(swap e)]}
  puller: {glyph: p, rules: [(with w (swap (offset 2 0)))]}
  rock: {glyph: "#"}
  waker: {glyph: k, rules: [(with e (become counter))]}
  eater: {glyph: e, rules: [(with e (die))]}
  reckless:
    glyph: r
    rules:
      - do: [(with (cell (x) (+ (y) turns)) (die)), (set turns 99)]
  rider:
    glyph: R
    fields: {mark: 0}
    rules:
      - do: [(with e (swap w)), (set mark (x))]
  sitter:
    glyph: S
    rules:
      - (set turns (+ (if (move here) 1 0) (if (move e) 10 0) (if (swap n) 100 0) (if (spawn rock e) 1000 0)))
tests:
  - {name: nobody acts twice, start: {map: ">..."}, expect: {map: ".>.."}}
  - {name: the sweep goes left to right, start: {map: ">>.."}, expect: {map: ">.>."}}
  - {name: a wall stops a move, start: {map: "..>"}, expect: {map: "..>"}}
  - {name: a wrapped edge does not, world: {edges: [wrap, wall]}, start: {map: "..>"}, expect: {map: ">.."}}
  - {name: scan goes from the top, start: {map: [s, s, .]}, expect: {map: [s, ., s]}}
  - {name: scan-up goes from the bottom, world: {update: scan-up}, start: {map: [s, s, .]}, expect: {map: [., s, s]}}
  - {name: a newborn ahead of the sweep acts, start: {map: "v..."}, expect: {map: vvvv}}
  - {name: a newborn behind it does not, start: {map: "...w"}, expect: {map: "..ww"}}
  - {name: one swapped behind the sweep does not act, start: {map: xc}, expect: {map: cx, that: (= turns 0)}}
  - {name: one that has acted and is swapped ahead does not act again, start: {map: cp.}, expect: {map: .pc, that: (= turns 1)}}
  - {name: one changed by another acts as what it is, start: {map: "k#"}, expect: {that: (= turns 1)}}
  - {name: the eaten do not act and nobody else misses a turn, start: {map: eccc}, expect: {map: e.cc, that: (= turns 2)}}
  - {name: dying through another View ends the turn, start: {map: r}, expect: {map: ".", that: (= turns 0)}}
  - {name: the View follows one that another moves, start: {map: "R#"}, expect: {map: "#R", that: "(= (around mark anywhere) [1])"}}
  - {name: impossible actions give false, start: {map: "S#"}, expect: {that: (= turns 1)}}
