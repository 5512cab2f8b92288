stop: &a [*a]
