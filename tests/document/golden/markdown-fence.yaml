```yaml
species: {fox: {}}
```
