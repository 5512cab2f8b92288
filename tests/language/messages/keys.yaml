species:
  fox:
    events:
      key return: (die)
      key ArrowUp: (die)
      key PageDown: (die)
      key Ctrl+A: (die)
      key f13: (die)
      key enter: (die)
      key é: (die)
      key alt-x: (die)
