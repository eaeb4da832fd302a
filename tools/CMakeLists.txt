find_package(CLI11 REQUIRED)

# What `karst bench` measures, and its file. Only device/show needs the rest of the program.
karst_add_library(karst_device device)
target_link_libraries(karst_device PUBLIC karst_store)
target_compile_definitions(karst_device PRIVATE KARST_VERSION="${PROJECT_VERSION}"
                           KARST_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
                           KARST_BUILD_TYPE="$<CONFIG>" KARST_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}")

karst_embed_texts(generated/report_style.inc ${CMAKE_CURRENT_SOURCE_DIR}/report/report.css)
karst_add_library(karst_report text report)
target_include_directories(karst_report SYSTEM PRIVATE ${KARST_NETTLE_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(karst_report PUBLIC karst_study PRIVATE ${KARST_NETTLE_LIBRARY})

karst_add_program(karst_cli cli cli/commands device/show)
set_target_properties(karst_cli PROPERTIES OUTPUT_NAME karst RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(karst_cli PRIVATE KARST_VERSION="${PROJECT_VERSION}")
target_link_libraries(karst_cli PRIVATE karst_report karst_device karst_view CLI11::CLI11)
add_subdirectory(view)

if(SKBUILD) # pip is building; see pyproject.toml
  add_subdirectory(bindings/python)
endif()
