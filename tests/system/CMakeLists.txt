gridrule_tests(system gridrule_api)

find_program(GRIDRULE_PYTHON python3 HINTS /usr/bin)
add_test(NAME process COMMAND ${GRIDRULE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/process_test.py $<TARGET_FILE:gridrule>
                              $<BOOL:${GRIDRULE_NATIVE}>)
if(NOT GRIDRULE_NATIVE)
  gridrule_skipped_test(process_native)
endif()
