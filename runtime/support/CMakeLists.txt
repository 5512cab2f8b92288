gridrule_library(support . Threads::Threads)
