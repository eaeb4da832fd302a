karst_add_tests(long_sweeps SOURCES . LINK karst_sweep)
add_dependencies(karst_long_sweeps_tests karst_cli)

add_test(NAME LongSweeps.SurviveKillsAtRandomMoments
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/kills.sh $<TARGET_FILE:karst_cli> 6)
set_tests_properties(LongSweeps.SurviveKillsAtRandomMoments PROPERTIES LABELS long_sweeps TIMEOUT 300)
