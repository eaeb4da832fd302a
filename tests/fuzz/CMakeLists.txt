# Each NAME_fuzzer.cpp is a libFuzzer target, which `tools/dev fuzz` builds with clang and runs.
option(KARST_FUZZ "Build the fuzzers as programs; needs clang" OFF)
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)

if(NOT KARST_FUZZ)
  # Compiled only, so that they stay in step with the code and are linted.
  karst_add_library(karst_fuzzers ${fuzzers})
  set_target_properties(karst_fuzzers PROPERTIES UNITY_BUILD OFF) # each defines the same entry point
  target_link_libraries(karst_fuzzers PRIVATE karst_formats karst_world_reader)
  return()
endif()

# The parsers and what they need, instrumented.
set(engine ../../engine)
get_target_property(world_sources karst_world_reader SOURCES)
set(folders core io io/posix json settings level search play play/mechanics play/movement play/solve metrics steps steps/wfc recipe/inspector.cpp
            formats formats/draw formats/read formats/read/editors formats/write)
list(TRANSFORM folders PREPEND ${engine}/)
karst_add_library(karst_fuzzed ${folders} ${world_sources} ../../kernels/dispatch.cpp)
target_sources(karst_fuzzed PRIVATE $<TARGET_OBJECTS:karst_isa_scalar>)
get_target_property(libraries karst_formats LINK_LIBRARIES)
list(REMOVE_ITEM libraries karst_io karst_json)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(karst_fuzzed PUBLIC ${libraries})
# clang warns of what g++ 12's own std::stable_sort calls.
target_compile_options(karst_fuzzed PUBLIC -Wno-deprecated-declarations -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                                           -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -UNDEBUG)
target_link_options(karst_fuzzed PUBLIC -fsanitize=fuzzer,address,undefined)

foreach(fuzzer IN LISTS fuzzers)
  get_filename_component(name ${fuzzer} NAME_WE)
  karst_add_program(karst_${name} ${fuzzer})
  target_link_libraries(karst_${name} PRIVATE karst_fuzzed)
endforeach()
