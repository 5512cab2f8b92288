# The system's Python first, since that is the one for which its packages are installed.
find_program(GRIDRULE_PYTHON python3 HINTS /usr/bin)
add_test(NAME editors COMMAND ${GRIDRULE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/editors_test.py $<TARGET_FILE:gridrule>)
