option(KARST_WORLDS "Let the library read world files, which needs zstd" ON)
option(KARST_PACKS "Let the library read seed packs, which needs nlohmann/json" ${KARST_BUILD_TOOLS})
option(KARST_INSTALL "Let `cmake --install` install karst" ${PROJECT_IS_TOP_LEVEL})

# What a game links. Its dependencies are used as headers only.
find_path(KARST_TOMLPLUSPLUS_INCLUDE toml++/toml.h REQUIRED)
find_path(KARST_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(KARST_UTFCPP_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
file(GLOB builtin_recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/recipes/*.toml)
karst_embed_texts(generated/builtin_recipes.inc ${builtin_recipes})

karst_add_library(karst_engine core settings level search play play/mechanics play/movement play/solve play/solve/keys play/solve/states
                  metrics steps steps/wfc recipe)
target_include_directories(karst_engine SYSTEM PRIVATE ${KARST_TOMLPLUSPLUS_INCLUDE} ${KARST_XXHASH_INCLUDE}
                                                       ${KARST_UTFCPP_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(karst_engine PUBLIC karst_kernels)
# g++ packs a Point or a Rect into a vector by way of the stack, where the load has to wait for the stores.
target_compile_options(karst_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

if(KARST_WORLDS OR KARST_BUILD_TOOLS)
  add_subdirectory(world)
endif()
if(KARST_PACKS OR KARST_BUILD_TOOLS)
  add_subdirectory(json)
  add_subdirectory(pack)
endif()
add_subdirectory(api)
if(KARST_BUILD_TOOLS)
  add_subdirectory(io)
  add_subdirectory(formats)
  add_subdirectory(sweep)
  add_subdirectory(store)
  add_subdirectory(study)
endif()
