description: A hundred thousand walkers take the shortest way to one door, among pillars.
params: {crowd: 100000}
world: {size: [1024, 1024], neighbourhood: von-neumann}
layers:
  building: {background: floor}
  people: {update: sync}
species:
  floor: {glyph: "."}
  pillar: {}
  door: {}
  walker:
    layer: people
    rules: [(move (way-to door floor))]
start:
  - fill: {pillar: 0.1}
  - {map: [ddd, ddd, ddd]}
  - scatter: {walker: crowd}
    where: (find floor here)
measures:
  to-go: (mean (around (steps-to door floor) (find-all walker anywhere)))
