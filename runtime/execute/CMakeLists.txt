add_subdirectory(tally)

# The open plane's steppers use the engine, and it uses them.
gridrule_library(execute ".;open" gridrule_backend gridrule_tally gridrule_support)
target_link_libraries(gridrule_execute PRIVATE uses_xxhash)

add_subdirectory(hashlife)
