gridrule_library(terminal . gridrule_playback gridrule_output Threads::Threads)
