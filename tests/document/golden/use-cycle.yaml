use: parts/cycle.yaml
