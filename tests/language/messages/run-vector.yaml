world: {positions: exact}
species:
  bird:
    fields: {course: (vector 1 0)}
    rules: [(set course (mean (around course (within 2))))]
start: {map: [b]}
