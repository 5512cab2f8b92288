description: A sync pass that spawns in a loop and never moves has no destinations, not even those of the pass before.
schedule: [go, breed]
species:
  parent:
    fields: {litter: 2}
    phases:
      go: [(move e)]
      breed: [(repeat litter (or (spawn kid w) (spawn kid e)))]
  kid: {}
tests:
  - start: {map: ["p  "]}
    expect: {map: [kpk]}
