stop: (= (concat ": " 1) "x")
