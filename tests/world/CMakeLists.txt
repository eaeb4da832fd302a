karst_add_tests(world SOURCES . LINK karst_world)
add_dependencies(karst_world_tests karst_cli)
