gridrule_library(check ".;names;values;view;operators;lower" gridrule_document gridrule_analysis)
gridrule_optimise(gridrule_check 2)
