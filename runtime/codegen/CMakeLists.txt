add_subdirectory(interpreter)
add_subdirectory(circuit)
gridrule_library(codegen . gridrule_circuit gridrule_interpreter gridrule_passes)

# Either of these defines make_backend.
if(GRIDRULE_NATIVE)
  add_subdirectory(llvm)
  add_library(gridrule_backend ALIAS gridrule_llvm)
else()
  gridrule_library(backend none gridrule_codegen)
endif()
