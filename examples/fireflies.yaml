name: Fireflies
description: >
  Each firefly shifts its clock a little toward the flashes that it sees, and the swarm comes to flash as one.

params:
  flies: {value: 500, range: [10, 3000], step: 10, doc: how many there are}
  sight: {value: 4, range: [0, 12], step: 0.5, doc: how far off a flash is seen}
  period: {value: 20, range: [10, 60], step: 1, doc: the steps from one flash to the next}
  nudge: {value: 0.02, range: [0, 0.04], step: 0.005, doc: the most of a cycle by which flashes shift a clock in a step}

world: {size: [50, 34], edges: wrap, positions: exact, pace: 20}

define:
  (flashing): (< clock (/ 1 period))
  # 1 when all clocks agree, and near 0 when they are spread evenly.
  (unison): (distance (mean (around (polar 1 (* 2 pi clock)) anywhere)))

species:
  firefly:
    colour: (mix "yellow" "darkolivegreen" (* 4 clock))
    size: (max 0.35 (- 1.2 (* 4 clock)))
    fields:
      clock: (random)
      course: (polar 0.2 (random 0 (* 2 pi)))
    let:
      # One that flashed a moment ago waits, and one that is about to flash hurries.
      shift: (if (find (where (flashing)) (within sight)) (* (- nudge) (sin (* 2 pi clock))) 0)
    rules:
      - set:
          clock: (mod (+ clock (/ 1 period) shift) 1)
          course: (rotate course (normal 0 0.3))
        do: (move course)

start: {scatter: {firefly: flies}}

buttons:
  Scramble:
    - (with-each firefly (set clock (random)))

measures:
  flashes: (count (where (flashing)) anywhere)
  unison: (unison)

charts:
  flashes: {lines: [flashes]}
  unison: {lines: [unison]}

tests:
  - name: fireflies that see each other come to flash together
    world: {size: [10, 10]}
    params: {flies: 30}
    steps: 200
    expect:
      that: (> (unison) 0.9)
  - name: those that see nothing do not
    world: {size: [10, 10]}
    params: {flies: 30, sight: 0}
    steps: 200
    expect:
      that: (< (unison) 0.5)
