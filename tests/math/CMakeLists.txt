gridrule_tests(math gridrule_ir)
