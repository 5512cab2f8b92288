gridrule_tests(golly gridrule_formats)
find_program(BGOLLY bgolly)
target_compile_definitions(golly_tests PRIVATE
  GRIDRULE_BGOLLY="$<$<BOOL:${BGOLLY}>:${BGOLLY}>" GRIDRULE_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
if(BGOLLY AND EXISTS /usr/share/golly/Rules)
  set(has_golly ON)
endif()
gridrule_tests_needing(golly golly has_golly)
gridrule_tests_needing(golly native GRIDRULE_NATIVE)
