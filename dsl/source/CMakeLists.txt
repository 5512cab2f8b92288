pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
find_package(Iconv REQUIRED)

gridrule_library(source ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridrule_source PRIVATE PkgConfig::utf8proc Iconv::Iconv)
