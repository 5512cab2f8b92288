name: Tables
description: Species and variables that are named like operators and directions.
world: {size: [12, 9], edges: wrap, background: "off"}
define:
  (next): |
    (by-table [x [on list] s [field forest] field-or-off [field "off"] same x]
      [here n e w] reflect
      ["on" "off" any any "list"]
      [list x x any field]
      ["list" any any any on]
      [[field forest] same any any forest]
      [s field-or-off field-or-off any s]
      [off ["field" "on"] any any on])
species:
  "off": {glyph: ".", rules: [(become (next))]}
  "on": {glyph: o, rules: [(become (next))]}
  list: {rules: [(become (next))]}
  field: {rules: [(become (next))]}
  forest:
    glyph: T
    rules:
      - when: (shaped on rotate4 [n] [n e])
        do: (become (by-tree [n] [1 on list field forest off]))
      - (become (next))
start: {fill: {"on": 0.2, list: 0.1, field: 0.1, forest: 0.2}}
