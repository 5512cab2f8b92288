# Directions follow each layer's neighbourhood.
world: {size: [30, 12]}
params: {zone: (disc 1)}
globals: {one: 1, two: 2, wide: 6.1}
layers:
  hexagons: {neighbourhood: hex}
  crosses: {neighbourhood: von-neumann}
  squares: {}
  leaps: {neighbourhood: [n, (offset 2 1), (offset -2 1)]}
  wider: {neighbourhood: (moore 2)}
define:
  (all-neighbours): |
    (not (first [way (moore 5)] (not (in (toward way) (neighbours)))))
  (drawn-length across down): (sqrt (+ (pow (- across (/ down 2)) 2) (* 0.75 down down)))
  (least-drawn way): |
    (min (collect [i (range -3 4)]
      (min (collect [j (range -9 10)] (drawn-length (+ (dx way) (* i (width))) (+ (dy way) (* j (height))))))))
species:
  mark: {}
tests:
  - name: offsets round to the nearest, halves away from zero
    expect:
      that: |
        (= [(offset 0.4 -0.4) (offset 0.5 -0.5) (offset (/ one 2) (/ -3 two)) (offset -0.9 2.6)]
           [here ne (offset 1 -2) (offset -1 3)])
  - name: hexagons have six neighbours at 1, and the disc of those
    expect:
      that: |
        (and (= (collect [way (neighbours)] (distance way)) [1 1 1 1 1 1])
             (= (neighbours) (disc 1) (disc one) zone)
             (= (distance ne) (sqrt 3))
             (= [(length (disc 2)) (length (disc 0.9)) (length (disc (- one)))] [18 0 0]))
  - name: a wide disc holds all that is within its radius
    expect: {that: "(= (disc 6.1) (disc wide) (filter [way (moore 9)] (<= (distance way) 6.1)))"}
  - name: other layers keep their squares
    expect: {that: "(with (on squares (cell 5 5)) (= [(length zone) (distance se)] [4 (sqrt 2)]))"}
  - name: hexagons turn by sixths
    expect:
      that: |
        (and (= (collect [k (range 7)] (turn n k)) [n e se s w nw n])
             (= [(turn e (- one)) (turn here 1)] [n nil])
             (= [(turn ne -1) (turn ne 0) (turn ne 1) (turn sw one) (turn sw -2)] [n e e w se]))
  - name: toward gives a neighbour on every layer
    expect:
      that: |
        (with (cell 10 5)
          (and (all-neighbours)
               (with (on crosses here) (all-neighbours))
               (with (on squares here) (all-neighbours))
               (with (on leaps here) (all-neighbours))))
  - name: which is the one that leads there best
    expect:
      that: |
        (with (cell 10 5)
          (and (= [(toward (offset 5 1)) (toward (offset 4 5)) (toward (offset -5 4)) (toward here)] [e se w here])
               (with (on crosses here) (= [(toward (offset 5 -1)) (toward (offset 1 4)) (toward nil)] [e s nil]))
               (with (on squares here) (= (toward (offset 5 1)) se))
               (with (on wider here) (= (toward (offset 5 1)) se))))
  - name: the nearest is so as the hexagons are drawn
    start: [{map: m, at: [12, 7]}, {map: m, at: [12, 4]}]
    expect: {that: (with (cell 10 5) (= (nearest mark (moore 3)) (cell 12 7)))}
  - name: round a torus of hexagons, distances are the shortest
    world: {size: [17, 4], edges: wrap}
    expect:
      that: |
        (with (cell 3 1)
          (not (first [spot anywhere] (> (abs (- (distance spot) (least-drawn spot))) 1e-9))))
  - name: also where it is tall
    world: {size: [5, 9], edges: wrap}
    expect:
      that: |
        (with (cell 3 1)
          (not (first [spot anywhere] (> (abs (- (distance spot) (least-drawn spot))) 1e-9))))
