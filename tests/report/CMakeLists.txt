set(cli ${PROJECT_SOURCE_DIR}/tools/cli)
karst_add_tests(report SOURCES . ${cli}/chance.cpp ${cli}/variation.cpp LINK karst_sweep)
