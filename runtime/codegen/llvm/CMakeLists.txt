# LLVM's own version check wants the minor version too, and a plain search may find another major one first.
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
# Linked statically, it starts in a quarter of the time.
llvm_map_components_to_libnames(llvm_libraries orcjit scalaropts nativecodegen)

gridrule_library(llvm . gridrule_codegen)
target_include_directories(gridrule_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(gridrule_llvm PRIVATE ${llvm_libraries})
# LLVM names libraries, such as Z3, that would only slow each start.
target_link_options(gridrule_llvm INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
# At some levels of optimisation, GCC takes LLVM's own operator new and delete for a mismatch.
target_compile_options(gridrule_llvm PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
gridrule_optimise(gridrule_llvm 1)
