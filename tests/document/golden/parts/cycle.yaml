use: ../use-cycle.yaml
