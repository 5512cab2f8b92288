add_subdirectory(tally)

gridrule_library(execute ".;open;hashlife" gridrule_backend gridrule_tally gridrule_support)
target_link_libraries(gridrule_execute PRIVATE uses_xxhash)
