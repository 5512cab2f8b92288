species:
  big fish: {}
  2nd: {}
  "": {}
globals:
  true: 1
  a,b: 1
