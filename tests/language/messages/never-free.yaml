world: {update: random}
species:
  hermit:
    rules:
      - do:
          - (move (find (where (= (count hermit) 0)) anywhere))
          - (let [nest (find (where (> (x) 3)) anywhere)] (spawn hermit nest))
          - (move (find (where (and (= self empty) (= (count hermit) 0))) anywhere))
          - (swap (find (where (> (x) 3)) anywhere))
