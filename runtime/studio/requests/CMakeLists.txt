gridrule_library(requests . gridrule_playback)
