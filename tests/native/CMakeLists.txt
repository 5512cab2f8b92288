if(GRIDRULE_NATIVE)
  gridrule_tests(native gridrule_native gridrule_reference)
endif()
