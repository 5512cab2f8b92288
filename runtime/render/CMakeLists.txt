find_package(PNG REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)

gridrule_library(render . gridrule_simulation)
target_link_libraries(gridrule_render PRIVATE PNG::PNG PkgConfig::cgif)
