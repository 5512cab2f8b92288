gridrule_library(playback . gridrule_api gridrule_render)
