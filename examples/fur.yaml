name: Spots and stripes
description: >
  Pigment cells encourage pigment close by and inhibit it further off, which gives an animal's coat its pattern.
  This is Young's form of Turing's idea. Change the inhibition to go from spots through stripes to holes.

params:
  inhibition: {value: 0.3, range: [0.1, 0.5], step: 0.01, doc: "the weight of a far cell, where a near one has 1"}
  near: {value: 2.3, range: [1, 5], step: 0.1, doc: how far pigment encourages pigment}
  far: {value: 6, range: [3, 12], step: 0.5, doc: how far it inhibits it}

world: {size: [100, 66], edges: wrap, update: random, background: pale, pace: 4}

define:
  (urge): |
    (let [close (count dark (disc near))]
      (- close (* inhibition (- (count dark (disc far)) close))))

species:
  pale:
    glyph: "."
    colour: wheat
    rules: [{when: (> (urge) 0), do: (become dark)}]
  dark:
    glyph: "#"
    colour: saddlebrown
    rules: [{when: (< (urge) 0), do: (become pale)}]

start: {fill: {dark: 0.1}}

measures:
  spots: (length (cluster-sizes dark))
  holes: (length (cluster-sizes pale))

tests:
  - name: strong inhibition leaves dark spots on a pale coat
    world: {size: [32, 32]}
    params: {inhibition: 0.4}
    steps: 8
    expect:
      that: (and (between (length (cluster-sizes dark)) 6 16) (= (length (cluster-sizes pale)) 1))
  - name: weak inhibition leaves pale holes in a dark one
    world: {size: [32, 32]}
    params: {inhibition: 0.17}
    steps: 8
    expect:
      that: (and (between (length (cluster-sizes pale)) 4 16) (= (length (cluster-sizes dark)) 1))
