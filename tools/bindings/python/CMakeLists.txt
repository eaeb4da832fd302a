find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(karst_python STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE)
karst_add_sources(karst_python .)
karst_configure_target(karst_python)
set_target_properties(karst_python PROPERTIES OUTPUT_NAME _native)
target_compile_definitions(karst_python PRIVATE KARST_VERSION="${PROJECT_VERSION}")
target_link_libraries(karst_python PRIVATE karst_report karst_world)

install(TARGETS karst_python LIBRARY DESTINATION karst COMPONENT python)
install(TARGETS karst_cli RUNTIME DESTINATION karst/bin COMPONENT python)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION karst COMPONENT python OPTIONAL) # from `tools/dev wheel`
