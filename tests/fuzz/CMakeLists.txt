# Each NAME_fuzzer.cpp is a libFuzzer target, which `tools/dev fuzz` builds in the sanitize preset and runs.
option(KARST_FUZZ "Build the fuzzers as programs; needs clang and AddressSanitizer" OFF)
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
set(parsers karst_formats karst_world_reader)

if(NOT KARST_FUZZ)
  # Compiled only, so that they stay in step with the code and are linted.
  karst_add_library(karst_fuzzers ${fuzzers})
  set_target_properties(karst_fuzzers PROPERTIES UNITY_BUILD OFF) # each defines the same entry point
  target_link_libraries(karst_fuzzers PRIVATE ${parsers})
  return()
endif()

foreach(library ${parsers} karst_io karst_json karst_engine)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
# The tests share these libraries, and spend their time in the engine.
target_compile_options(karst_engine PRIVATE -O1 -fno-sanitize-coverage=trace-cmp,stack-depth)

foreach(fuzzer IN LISTS fuzzers)
  get_filename_component(name ${fuzzer} NAME_WE)
  karst_add_program(karst_${name} ${fuzzer})
  target_compile_options(karst_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(karst_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(karst_${name} PRIVATE ${parsers})
endforeach()
