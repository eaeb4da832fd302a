find_package(CLI11 REQUIRED)

karst_add_program(karst_cli cli cli/commands)
set_target_properties(karst_cli PROPERTIES OUTPUT_NAME karst RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(karst_cli PRIVATE KARST_VERSION="${PROJECT_VERSION}")
target_link_libraries(karst_cli PRIVATE karst_sweep $<TARGET_NAME_IF_EXISTS:karst_world> CLI11::CLI11)

# Each folder with a CMakeLists.txt adds its part to the program.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
