use: [elif, mine, missing.yaml, ../outside.yaml, parts/]
