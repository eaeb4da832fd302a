# The rest of this folder needs more than a compiler: see `tools/dev package test` and `tools/dev wasm test`.
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
karst_add_tests(embed SOURCES . LINK karst::shared nlohmann_json::nlohmann_json Threads::Threads)
add_dependencies(karst_embed_tests karst_cli)
