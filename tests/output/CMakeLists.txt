find_package(PNG REQUIRED)
find_package(GIF REQUIRED)

gridrule_tests(output gridrule_output PNG::PNG GIF::GIF)
add_dependencies(output_tests gridrule)
target_compile_definitions(output_tests PRIVATE GRIDRULE_PROGRAM="$<TARGET_FILE:gridrule>")
