gridrule_library(check ".;names;values;view;operators;lower" gridrule_document gridrule_analysis)
