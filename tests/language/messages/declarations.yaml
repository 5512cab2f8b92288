params: {fox: 1}
globals: {self: 1}
define:
  (ping): (pong)
  (pong): (ping)
layers:
  ground: {background: gras}
  herd: {capacity: many, background: mud, update: scan}
  sky: {background: fox}
species:
  grass: {layer: grund}
  mud: {layer: herd, fields: {depth: 1}}
  fox: {layer: ground}
  empty: {}
  hen: {rules: [(ping), (+ fox 1), (become hne)]}
