find_package(Threads REQUIRED)

gridrule_library(terminal . gridrule_formats gridrule_output Threads::Threads)
