karst_add_tests(engine SOURCES .)
