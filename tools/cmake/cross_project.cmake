# Included at the top of a cross build.

# A static oneTBB links Threads::Threads, but its package does not look for it.
find_package(Threads REQUIRED)

# The one test program that `tools/dev emulate` runs. It is declared here so that a build
# folder can serve a bundle too, without every other suite.
function(karst_add_portable_tests)
  find_package(GTest REQUIRED)
  karst_add_program(karst_portable_tests tests/portable tests/support)
  target_link_libraries(karst_portable_tests PRIVATE karst_engine GTest::gtest_main GTest::gmock)
  target_compile_definitions(karst_portable_tests PRIVATE KARST_PROGRAM="" KARST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(karst_portable_tests PRIVATE -O0)
endfunction()

cmake_language(DEFER CALL karst_add_portable_tests)
