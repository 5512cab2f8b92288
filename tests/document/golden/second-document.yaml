name: a
---
name: b
