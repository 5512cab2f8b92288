gridrule_library(output . gridrule_render)
