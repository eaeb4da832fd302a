if(KARST_BUILD_TOOLS)
  karst_add_tests(device SOURCES . LINK karst_device)
  add_dependencies(karst_device_tests karst_cli)
endif()
