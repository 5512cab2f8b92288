name: Ripple tank
description: >
  Waves pass through two slits and interfere.
  Each cell of water is pulled toward the level of its neighbours, and overshoots. Click to drop a pebble.

params:
  wavelength: {value: 8, range: [5, 20], step: 1, doc: cells from crest to crest}
  spacing: {value: 20, range: [0, 40], step: 2, doc: cells between the middles of the slits; 0 makes one slit}
  swing: {value: 1, range: [0, 2], step: 0.1, doc: how far the paddle moves; 0 leaves the tank still}

world: {size: [96, 61], neighbourhood: von-neumann, background: water, pace: 60}

define:
  (wave-speed): 0.5
  (off-centre): (abs (- (y) (/ (- (height) 1) 2)))
  (frequency): (/ (* 2 pi (wave-speed)) wavelength)
  # The height of the wave that is passing, whether at its crest or not.
  (strength): (sqrt (+ (pow level 2) (pow (/ rise (frequency)) 2)))
  # A beach along the three far sides soaks up the waves, so that they do not echo.
  (beach): |
    (let [inland (min (- (width) 1 (x)) (y) (- (height) 1 (y)))]
      (if (> (x) 12) (* 0.04 (max 0 (- 8 inland))) 0.02))

species:
  water:
    glyphs: {field: level, chars: " .-+#", range: [-0.04, 0.38]}
    colour: (if (> level 0) (mix "#0a3161" "white" (* 2 level)) (mix "#0a3161" "black" (* -4 level)))
    fields:
      level: 0
      rise: 0
      drag: (beach)
    let:
      pull: (- (sum (around level)) (* level (count [water paddle])))
      new-rise: (* (- 1 drag) (+ rise (* (wave-speed) (wave-speed) pull)))
    rules:
      - set:
          rise: new-rise
          level: (+ level new-rise)
    events:
      click:
        - set: {level: (+ level 4)}
  paddle:
    glyph: "|"
    colour: coral
    fields: {level: 0}
    rules:
      - set:
          level: (* swing (sin (* (frequency) (step))))
  barrier: {glyph: "H", colour: chocolate}

setup:
  - |
    (for [row (range (height))]
      (with (cell 0 row) (become paddle))
      (with (cell 12 row)
        (when (> (abs (- (off-centre) (/ spacing 2))) 1) (become barrier))))

measures:
  middle-strength: (with (cell (floor (* 0.6 (width))) (floor (/ (height) 2))) (strength))

tests:
  - name: two slits leave the water calm where their waves are half a wavelength apart
    world: {size: [44, 41]}
    params: {spacing: 12}
    steps: 100
    expect:
      that: |
        (let [middle (with (cell 30 20) (strength))]
          (and (> middle 0.1) (< (with (cell 30 27) (strength)) (/ middle 3))))
  - name: a pebble's ripple spreads alike in all four directions
    world: {size: [60, 41]}
    params: {swing: 0}
    events: ["0:click:35,20"]
    steps: 2
    expect:
      that: (= (with (cell 35 20) (around level)) [1 1 1 1])
  - name: the beach soaks it up
    world: {size: [44, 31]}
    params: {swing: 0}
    events: ["0:click:28,15"]
    steps: 150
    expect:
      that: (< (sum (around (* rise rise) anywhere)) 3)  # 11 without a beach
