start:
  map: |
     o
    ###
