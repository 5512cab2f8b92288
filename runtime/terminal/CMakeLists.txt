find_package(Threads REQUIRED)

gridrule_library(terminal . gridrule_render gridrule_output Threads::Threads)
