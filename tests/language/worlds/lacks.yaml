# Whom `where` and `around` pass over.
world: {size: [6, 2]}
layers:
  town: {update: random}
  crowd: {update: random, capacity: many}
  ground: {background: soil}
define:
  (given value fallback): (or value fallback)
  (is-free): (= self empty)
  (stays value): (not value)
species:
  person:
    fields: {sick: (= (x) 0), energy: (* 4 (x))}
  wall: {glyph: "#"}
  ant: {layer: crowd, fields: {load: 2}}
  soil: {layer: ground, glyph: "."}
  stone: {layer: ground, glyph: o, fields: {heat: 3}}
start: {map: ["ppp#ao", "......"]}
tests:
  - name: those who lack the field are not counted
    expect:
      that: |
        (and (= 2 (count (where (not sick)) anywhere) (count (where (!= energy 4)) anywhere))
             (= (around (if sick 1 0) anywhere) [1 0 0])
             (= (count (where (!= heat 1)) (on ground anywhere)) 1)
             (= (count (where (!= load 1)) (on crowd anywhere)) 1))
  - name: nor among the neighbours, or beyond a wall
    expect:
      that: |
        (with (cell 2 0)
          (and (= (count (where (not sick))) 1)
               (= (around (= energy 4)) [true])
               (= (find (where (not sick))) (nearest (where (not sick))) (cell 1 0))))
  - name: a default keeps them
    expect:
      that: |
        (and (= 12 (length (around (or heat 0) (on ground anywhere)))
                   (length (around (or (* 2 heat) 0) (on ground anywhere)))
                   (length (around (field heat 0) (on ground anywhere)))
                   (length (around (given heat 0) (on ground anywhere)))
                   (length (around (let [h heat] (or h 0)) (on ground anywhere))))
             (= (with (cell 2 0) (count (where (not (or sick false))))) 8))
  - name: a test after a truth value keeps them only if it holds
    expect:
      that: |
        (and (= 2 (count (where (not (or sick (> (x) 60)))) anywhere)
                  (count (where (not (or (> (x) 60) sick (< (x) 0)))) anywhere))
             (= (count (where (or sick (= self wall))) anywhere) 2))
  - name: and so does a comparison with nil
    expect:
      that: |
        (= 11 (count (where (= heat nil)) (on ground anywhere))
              (count (where (not (!= nil heat))) (on ground anywhere))
              (count (where (in heat [nil 0])) (on ground anywhere))
              (count (where (condition.Is_Null heat)) (on ground anywhere)))
  - name: a name or an argument carries the lack to where it is used
    expect:
      that: |
        (= 2 (count (where (let [ill sick] (not ill))) anywhere)
             (count (where (stays sick)) anywhere)
             (count (where (first [k (range 100)] (not sick))) anywhere))
  - name: a field that is never reached is not missed
    expect: {that: (= (count (where (or (= self wall) (> energy 5))) anywhere) 2)}
  - name: another's field is not the candidate's
    expect: {that: "(= (find-all (where (not (with e sick))) anywhere) (find-all [person wall] anywhere))"}
  - name: a measure's candidate may lack what an inner query reads by my
    expect: {that: "(= (around (count (where (> energy (my energy)))) anywhere) [1 1 0])"}
  - name: anywhere leaves out an unnamed background, but not a named one
    expect:
      that: |
        (and (= (around (x) anywhere) [0 1 2 3])
             (= (around (x) (on crowd anywhere)) [4])
             (= (find (where (> (x) 2)) anywhere) (cell 3 0))
             (= (count (where (> (x) 2)) (on ground anywhere)) 6))
  - name: unless self is mentioned, even in a function
    expect:
      that: |
        (= 8 (count (where (= self empty)) anywhere) (count (where (is-free)) anywhere)
             (count (where (= (look here) empty)) anywhere))
  - name: nearby, the background is seen
    expect: {that: "(= (with (cell 1 0) (around (y) [s e])) [1 0])"}
