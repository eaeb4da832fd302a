# The world reader, which a game links, and with KARST_BUILD_TOOLS the builder and its proof,
# and the atlas, which looks at worlds.
find_path(KARST_ZSTD_INCLUDE zstd.h REQUIRED)
find_library(KARST_ZSTD_LIBRARY zstd REQUIRED)

karst_add_library(karst_world_reader format.cpp reader.cpp tile_codec.cpp tile_sketch.cpp tiling.cpp)
target_include_directories(karst_world_reader SYSTEM PRIVATE ${KARST_ZSTD_INCLUDE})
target_link_libraries(karst_world_reader PUBLIC karst_engine PRIVATE ${KARST_ZSTD_LIBRARY})

if(KARST_BUILD_TOOLS)
  karst_add_library(karst_world atlas builder proof)
  target_link_libraries(karst_world PUBLIC karst_world_reader karst_formats karst_sweep)
endif()
