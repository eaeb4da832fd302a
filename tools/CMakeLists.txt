find_package(CLI11 REQUIRED)

karst_add_program(karst_cli cli cli/commands)
set_target_properties(karst_cli PROPERTIES OUTPUT_NAME karst RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(karst_cli PRIVATE KARST_VERSION="${PROJECT_VERSION}")
target_link_libraries(karst_cli PRIVATE karst_sweep CLI11::CLI11)
