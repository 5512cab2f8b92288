gridrule_tests(system gridrule_api)

find_program(GRIDRULE_PYTHON python3 HINTS /usr/bin)
# ThreadSanitizer holds a signal back while generated code runs, so it gets only the cases in which threads share work.
if(GRIDRULE_SANITIZE STREQUAL "thread")
  set(cases
      Interrupts.test_a_sweep_keeps_the_runs_before_an_endless_one
      Memory.test_dropped_texts_do_not_add_up_and_held_ones_stay
      Restrictions.test_without_machine_code
      Restrictions.test_a_sweep_has_a_thread_for_each_core_that_it_may_use
      Restrictions.test_a_task_of_srun_without_mpi_sweeps_alone)
endif()
add_test(NAME process COMMAND ${GRIDRULE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/process_test.py $<TARGET_FILE:gridrule>
                              $<BOOL:${GRIDRULE_NATIVE}> ${cases})
if(NOT GRIDRULE_NATIVE)
  gridrule_skipped_test(process_native)
endif()
