karst_add_library(karst_check ../../engine/check)
target_link_libraries(karst_check PUBLIC karst_sweep)

karst_sources(sources .)
target_sources(karst_cli PRIVATE ${sources})
target_link_libraries(karst_cli PRIVATE karst_check)
