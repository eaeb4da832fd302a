# What `karst bench` measures, and its file. Only the text needs the rest of the program.
karst_add_library(karst_device first_call.cpp levels.cpp machine.cpp report_json.cpp steadiness.cpp throughput.cpp)
target_link_libraries(karst_device PUBLIC karst_sweep)
target_compile_definitions(karst_device PRIVATE KARST_VERSION="${PROJECT_VERSION}"
                           KARST_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
                           KARST_BUILD_TYPE="$<CONFIG>" KARST_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}")

target_sources(karst_cli PRIVATE comparison_text.cpp report_text.cpp)
target_link_libraries(karst_cli PRIVATE karst_device)
