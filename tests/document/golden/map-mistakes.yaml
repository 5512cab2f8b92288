start:
  - map: >
      ..O
      O..
  - map:
      ###
      .o.
      ###
  - map:
      - ###
      - o ##
      - [o]
  - map: "a\tb"
  - map: []
  - map: |
  - map:
