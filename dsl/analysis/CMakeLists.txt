gridrule_library(analysis . gridrule_ir)
