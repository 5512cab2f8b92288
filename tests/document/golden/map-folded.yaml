start:
  - map: >
      ..O
         p:
