params: {speed: 1}
define:
  (hungry): (< enrgy 5)
  (unused a): (frob (not a a))
layers:
  ground: {update: scan}
  sky: {update: scan}
species:
  bird: {layer: sky, fields: {height: 0}}
  fox:
    fields: {energy: 1}
    rules:
      - when: (hungry)
        do:
          - (mvoe n)
          - (move nort)
          - (become brid)
          - (== 1 1)
          - (energy > 5)
          - (energy)
          - (set energy energy+1)
          - (set energy step)
          - (set energy count)
          - (look sky)
          - (set energy height)
          - (set enrgy 1)
          - (set speed 2)
          - (for [a [1]] (set a 2))
          - (look (on skies here))
          - (my enrgy)
          - (hungry 1)
          - (move)
          - (die now)
          - (if 1 2 3 4)
          - (random 5)
          - (set 1 2)
          - (let (a 1) a)
          - (let [1 2] 3)
          - (for [a [1] b [2]] a)
          - (ramp "viridian" 0)
          - [count, brid]
          - [count, energy]
          - [basic.Feild, energy]
          - (field (concat "" (step)))
