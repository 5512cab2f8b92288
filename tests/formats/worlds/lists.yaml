name: Lists
description: Calls that look like data under ruler's names, and data that looks like calls.
world: {size: [7, 5], edges: wrap, background: tile}
species:
  tile:
    fields:
      k: (random-int 0 8)
      mode: (pick ["on" "list" "grid" "off"])
      total: 0
    rules:
      - set:
          k: (mod (+ k (length (neighbours)) (length ["min" "max"]) (length (range 3))) 9)
          total: |
            (+ total (if (in k (range 4)) 1 0) (if (in mode ["on" "off"]) 10 0) (if (in mode (list "grid")) 100 0)
               (if (= k (count tile)) 1000 0) (if (= (step) k) 10000 0) (field missing (step))
               (length [(step) (width)]))
