name: A flock
description: Each bird steers toward those it sees, matches their course, and keeps a little room.

params:
  birds: {value: 200, range: [10, 2000], step: 10, doc: how many there are}
  sight: {value: 5, range: [1, 20], step: 1, doc: how far a bird sees}
  matching: {value: 0.3, range: [0, 1], step: 0.05, doc: how hard it matches their course}
  room: {value: 3, range: [0, 5], step: 0.5, doc: how near another must be to crowd it}
  separation: {value: 0.5, range: [0, 1], step: 0.005, doc: how hard it steers away from such a one}

world: {size: [100, 100], edges: wrap, update: random, positions: exact, pace: 30}

define:
  (pull mate): |
    (+ (* (to mate) (- 0.03 (if (< (distance mate) room) separation 0)))
       (* matching (with mate velocity)))
  (order): (distance (mean (around velocity anywhere)))

species:
  bird:
    shape: arrow
    size: 2.4
    facing: velocity
    colour: (mix (ramp "rainbow" (+ 0.5 (/ (angle velocity) (* 2 pi)))) "white" 0.3)
    fields:
      velocity: (vector (random -1 1) (random -1 1))
    let:
      steer: (mean (collect [mate (find-all bird (within sight))] (pull mate)))
      course: (unit (+ velocity (or steer (vector 0 0))))
    rules:
      - set: {velocity: course}
        do: (move course)

start: {scatter: {bird: birds}}

buttons:
  Startle: [(with-each bird (set velocity (polar 1 (random 0 (* 2 pi)))))]

measures:
  order: (order)

charts:
  order: {lines: [order]}

tests:
  - name: birds that see each other come to fly one way
    world: {size: [12, 12]}
    params: {birds: 10}
    steps: 150
    expect:
      that: (> (order) 0.8)
  - name: a startled flock has no common course
    world: {size: [12, 12]}
    params: {birds: 20}
    events: ["60:button:Startle"]
    steps: 60
    expect:
      that: (< (order) 0.5)
