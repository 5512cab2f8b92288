gridrule: 2
teleporters: {}
