name: diffusion
description: >
  Heat, scent or anything else that spreads from cell to cell, on a `sync` layer:
  (set scent (fade (spread scent (around scent) 0.5) 0.1))

define:
  # A cell offers `share` of its amount to its neighbours in equal parts, and keeps the parts that nobody takes.
  (spread amount nearby share): |
    (+ amount (* (/ share (length (neighbours))) (- (sum nearby) (* amount (length nearby)))))

  (fade amount share): (* amount (- 1 share))
