name: "Life" again
