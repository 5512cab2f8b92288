gridrule_tests(terminal gridrule_terminal util)
add_dependencies(terminal_tests gridrule)
target_compile_definitions(terminal_tests PRIVATE GRIDRULE_PROGRAM="$<TARGET_FILE:gridrule>")
