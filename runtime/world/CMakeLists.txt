find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

gridrule_library(world . gridrule_ir)
target_include_directories(gridrule_world SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
