name: networks
description: >
  Three classic ways to link a list of occupants, in time that grows as the number of links.
  Each occupant needs the field `friends: {start: [], holds: occupants}`, still empty.

define:
  # Erdős and Rényi: every pair is as likely as any other.
  (random-network members degree): |
    (let [size (length members)]
      (repeat (round (/ (* size (min degree (- size 1))) 2))
        (while (not (with (pick members) (link friends (pick members)))) nil)))

  # Watts and Strogatz: a ring, in the order of the list, with some links led elsewhere.
  (small-world-network members degree rewiring): |
    (let [size  (length members)
          reach (range 1 (+ 1 (/ (min degree size) 2)))]
      (for [gap reach]
        (for [k (range size)]
          (with (at members k) (link friends (at members (mod (+ k gap) size))))))
      (for [gap reach]
        (for [k (range size)]
          (with (at members k)
            (when (and (chance rewiring) (< (length friends) (- size 1))
                       (unlink friends (at members (mod (+ k gap) size))))
              (while (not (link friends (pick members))) nil))))))

  # Barabási and Albert: each newcomer links to earlier ones, in proportion to the friends that they have.
  # That is to pick either end of a random link, and a member's first friends are the links that it made.
  (preferential-network members degree): |
    (let [each (floor (/ degree 2))]
      (for [k (range (length members))]
        (with (at members k)
          (while (< (length friends) (min k each))
            (let [earlier (random-int 0 (- k 1))]
              (link friends (cond (chance 0.5) (at members earlier)
                                  (> earlier each) (with (at members earlier) (at friends (random-int 0 (- each 1)))))))))))
