%YAML 9.9
---
name: a
