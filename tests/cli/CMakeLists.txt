add_test(NAME cli COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh $<TARGET_FILE:gridrule> ${PROJECT_SOURCE_DIR})
