species:
  <<: 3
  [a]: {}
