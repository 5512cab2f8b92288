description: Life: a game
