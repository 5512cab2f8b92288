species:
  wall: {colour: #ffcc00}
