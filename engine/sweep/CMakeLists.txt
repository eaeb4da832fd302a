find_package(Threads REQUIRED) # a static oneTBB links it, but does not look for it
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)

karst_add_library(karst_sweep . files programs)
target_link_libraries(karst_sweep PUBLIC karst_formats karst_pack fmt::fmt TBB::tbb)
target_include_directories(karst_sweep SYSTEM PRIVATE ${KARST_XXHASH_INCLUDE})
