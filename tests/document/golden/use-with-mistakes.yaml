use: parts/mistaken.yaml
stop: 3x
