add_library(test_main STATIC support/main.cpp)
target_include_directories(test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC GRIDRULE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_main PUBLIC uses_catch2)

# Makes the test program NAME_tests from the current folder, linked to the remaining arguments.
function(gridrule_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_main ${ARGN})
  # Test code is most of the build and little of the run.
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_tests "~[native]~[golly]")
endfunction()

function(gridrule_skipped_test name)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E false)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 1)
endfunction()

# The cases of NAME_tests that are tagged [native] or [golly] are a test of their own, which is skipped unless the
# variable says that this is there.
function(gridrule_tests_needing name tag variable)
  if(${variable})
    add_test(NAME ${name}_${tag} COMMAND ${name}_tests "[${tag}]")
  else()
    gridrule_skipped_test(${name}_${tag})
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS folders)
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
