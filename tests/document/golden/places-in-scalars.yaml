measures:
  plain: (+ 1
    2x)
  single: '(concat "it''s" 3x)'
  double: "(concat \"\u00e9\" 4x)"
  literal: |
    (+ 1
    	5x)
  folded: >
    (+ 1

       6x)
  wide: (concat "🦊日本" 7x)
