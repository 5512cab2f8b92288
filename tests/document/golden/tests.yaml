tests:
  - name: a
  - {expect: {}}
  - {events: [0:click:1,2], expect: {that: true}}
