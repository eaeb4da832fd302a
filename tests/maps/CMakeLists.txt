karst_add_tests(maps SOURCES . LINK karst_formats)
add_dependencies(karst_maps_tests karst_cli)
