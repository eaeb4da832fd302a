find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

karst_add_library(karst_formats .)
target_link_libraries(karst_formats PUBLIC karst_engine nlohmann_json::nlohmann_json PRIVATE PNG::PNG)
