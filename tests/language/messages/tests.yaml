species: {fox: {}}
tests:
  - {params: {speed: 1}, expect: {that: true}}
  - {expect: {that: (= foxes 1)}}
  - {events: ["0:poke"], expect: {that: true}}
  - {events: ["0:click:99,0"], expect: {that: true}}
  - {events: ["5:key:a"], expect: {that: true}}
