add_subdirectory(world)
add_subdirectory(engine)
add_subdirectory(simulation)
add_subdirectory(cli)
