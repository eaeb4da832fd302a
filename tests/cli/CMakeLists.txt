karst_add_tests(cli SOURCES . LINK karst_sweep)
add_dependencies(karst_cli_tests karst_cli)
