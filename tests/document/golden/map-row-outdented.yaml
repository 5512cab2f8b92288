start:
  map: |
     o
    ###
    o.o
