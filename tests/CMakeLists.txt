find_package(GTest REQUIRED)
include(GoogleTest)

karst_add_library(karst_test_support support)
target_link_libraries(karst_test_support PUBLIC karst_engine GTest::gtest_main GTest::gmock)
target_compile_definitions(karst_test_support PRIVATE KARST_PROGRAM="${PROJECT_BINARY_DIR}/karst"
                                                      KARST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# karst_add_tests(NAME [SOURCES files or folders...] [LINK libraries...]) builds and registers karst_NAME_tests.
# Without SOURCES it takes the folder NAME, which tests the source folder of that name.
function(karst_add_tests name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINK" ${ARGN})
  if(NOT arg_SOURCES)
    set(arg_SOURCES ${name})
  endif()
  karst_add_program(karst_${name}_tests ${arg_SOURCES})
  target_link_libraries(karst_${name}_tests PRIVATE karst_test_support ${arg_LINK})
  # Tests take longer to optimise than to run.
  target_compile_options(karst_${name}_tests PRIVATE -O0)
  gtest_discover_tests(karst_${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name})
endfunction()

# What must hold on every CPU: the kernels, and each folder's portable/. It needs only the engine, so that it is cheap
# to cross-build and emulate.
karst_add_tests(portable SOURCES kernels play/portable recipe/portable)
karst_add_tests(engine SOURCES metrics play recipe steps)
if(NOT KARST_BUILD_TOOLS)
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
# bindings/, playground/ and wasm/ need more than a compiler, as does api/package_test.sh: `tools/dev` has their tasks.
karst_add_tests(api LINK karst::shared nlohmann_json::nlohmann_json Threads::Threads)
karst_add_tests(cli LINK karst_store)
karst_add_tests(device LINK karst_device)
karst_add_tests(formats LINK karst_formats PNG::PNG)
karst_add_tests(io LINK karst_store)
karst_add_tests(report LINK karst_store)
karst_add_tests(store LINK karst_store)
karst_add_tests(study LINK karst_study)
karst_add_tests(sweep LINK karst_store)
karst_add_tests(world LINK karst_world)
foreach(suite api cli device formats io report store study sweep world)
  add_dependencies(karst_${suite}_tests karst_cli)
endforeach()

karst_add_tests(released LINK karst_formats nlohmann_json::nlohmann_json)
target_compile_definitions(karst_released_tests PRIVATE KARST_GAME_PREFIX="${CMAKE_CURRENT_BINARY_DIR}/karst_game_")
add_dependencies(karst_released_tests karst_cli)
foreach(release 0.1 0.2 0.3)
  add_executable(karst_game_${release} released/${release}/game.c)
  set_source_files_properties(released/${release}/game.c PROPERTIES LANGUAGE CXX)
  # The release's own header comes before today's.
  target_include_directories(karst_game_${release} BEFORE PRIVATE released/${release})
  target_link_libraries(karst_game_${release} PRIVATE karst::shared)
  add_dependencies(karst_released_tests karst_game_${release})
endforeach()

add_test(NAME LongSweeps.SurviveKillsAtRandomMoments
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/sweep/kills.sh $<TARGET_FILE:karst_cli> 6)
set_tests_properties(LongSweeps.SurviveKillsAtRandomMoments PROPERTIES LABELS sweep TIMEOUT 300)

add_subdirectory(fuzz)
