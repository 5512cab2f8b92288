globals: {notes: {start: [1], holds: numbers}}
species: {ant: {}}
each-step: ["(for [note notes] (add-to notes note))"]
