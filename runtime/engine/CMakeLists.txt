add_subdirectory(reference)
add_subdirectory(circuit)
add_subdirectory(tally)

gridrule_library(engine . gridrule_reference gridrule_circuit gridrule_tally gridrule_support)
# The open plane's steppers use the engine, and it uses them.
file(GLOB open_sources CONFIGURE_DEPENDS open/*.cpp)
target_sources(gridrule_engine PRIVATE ${open_sources})
target_link_libraries(gridrule_engine PRIVATE uses_xxhash)
target_compile_definitions(gridrule_engine PRIVATE GRIDRULE_NATIVE=$<IF:$<BOOL:${GRIDRULE_NATIVE}>,true,false>)

if(GRIDRULE_NATIVE)
  add_subdirectory(native)
  target_link_libraries(gridrule_engine PUBLIC gridrule_native)
endif()

add_subdirectory(hashlife)
