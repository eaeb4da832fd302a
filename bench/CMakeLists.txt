find_package(benchmark REQUIRED)

karst_add_library(karst_bench_support support)
target_link_libraries(karst_bench_support PUBLIC karst_store benchmark::benchmark)

# The baseline gets the flags that suit it best, and none of karst's.
add_executable(karst_plain peers/plain.cpp)
target_compile_features(karst_plain PRIVATE cxx_std_20)
target_compile_options(karst_plain PRIVATE -O3 $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)

karst_add_program(karst_kernel_bench kernels.cpp)
find_path(KARST_STB_INCLUDE stb_perlin.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(karst_kernel_bench SYSTEM PRIVATE ${KARST_STB_INCLUDE})
target_link_libraries(karst_kernel_bench PRIVATE karst_bench_support)

karst_add_program(karst_pipeline_bench pipeline.cpp play.cpp side.cpp steps.cpp ../tests/support/reference_play.cpp)
target_link_libraries(karst_pipeline_bench PRIVATE karst_bench_support)
target_compile_definitions(karst_pipeline_bench PRIVATE KARST_PLAIN="$<TARGET_FILE:karst_plain>"
                                                        KARST_HEADLINE="${CMAKE_CURRENT_SOURCE_DIR}/headline.toml")
add_dependencies(karst_pipeline_bench karst_plain)

# Debian ships OpenCV's CMake package only with all of OpenCV, and two of its modules are enough.
option(KARST_BENCH_OPENCV "Build the comparison with OpenCV" OFF)
if(KARST_BENCH_OPENCV)
  find_path(KARST_OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
  find_library(KARST_OPENCV_CORE opencv_core REQUIRED)
  find_library(KARST_OPENCV_IMGPROC opencv_imgproc REQUIRED)
  karst_add_program(karst_opencv_bench peers/opencv.cpp)
  target_include_directories(karst_opencv_bench SYSTEM PRIVATE ${KARST_OPENCV_INCLUDE})
  target_link_libraries(karst_opencv_bench PRIVATE karst_bench_support ${KARST_OPENCV_IMGPROC} ${KARST_OPENCV_CORE})
endif()

karst_add_program(karst_write_caves check/write_caves.cpp)
target_link_libraries(karst_write_caves PRIVATE karst_engine)

# `tools/dev bench-arm` builds this for ARM.
karst_add_program(karst_count_levels count/levels.cpp)
target_link_libraries(karst_count_levels PRIVATE karst_engine)
