find_package(GTest REQUIRED)
include(GoogleTest)

karst_add_library(karst_test_support support)
target_link_libraries(karst_test_support PUBLIC karst_engine GTest::gtest_main GTest::gmock)
target_compile_definitions(karst_test_support PRIVATE KARST_PROGRAM="${PROJECT_BINARY_DIR}/karst"
                                                      KARST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# karst_add_tests(NAME SOURCES files or folders... [LINK libraries...]) builds and registers karst_NAME_tests.
function(karst_add_tests name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINK" ${ARGN})
  karst_add_program(karst_${name}_tests ${arg_SOURCES})
  target_link_libraries(karst_${name}_tests PRIVATE karst_test_support ${arg_LINK})
  # Tests take longer to optimise than to run.
  target_compile_options(karst_${name}_tests PRIVATE -O0)
  gtest_discover_tests(karst_${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name})
endfunction()

# Each folder with a CMakeLists.txt adds a program of its own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT KARST_BUILD_TOOLS)
  list(FILTER suites INCLUDE REGEX "/(engine|portable)/CMakeLists.txt$")
endif()
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
