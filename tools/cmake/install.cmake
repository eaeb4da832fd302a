# What `cmake --install` installs, and the packages that `cpack` makes of it.
if(NOT KARST_INSTALL OR EMSCRIPTEN)
  return()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS karst_static karst_shared EXPORT karstTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/karst TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt TYPE DOC OPTIONAL) # from `tools/dev package`
install(DIRECTORY docs/ TYPE DOC)
if(KARST_BUILD_TOOLS)
  install(TARGETS karst_cli)
  # The program has them compiled in; these are to read and copy.
  install(DIRECTORY tools/recipes DESTINATION ${CMAKE_INSTALL_DATADIR}/karst)
endif()

# Both descriptions find the rest from their own place, so an installed tree can be moved.
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/karst)
install(EXPORT karstTargets NAMESPACE karst:: DESTINATION ${config_dir})
configure_file(tools/cmake/karstConfig.cmake.in package/karstConfig.cmake @ONLY)
write_basic_package_version_file(package/karstConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/karstConfig.cmake ${PROJECT_BINARY_DIR}/package/karstConfigVersion.cmake
        DESTINATION ${config_dir})

file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_property(pc_private_libraries TARGET karst_static PROPERTY KARST_RUNTIME)
if(KARST_WORLDS)
  list(PREPEND pc_private_libraries zstd)
endif()
list(TRANSFORM pc_private_libraries PREPEND -l)
list(JOIN pc_private_libraries " " pc_private_libraries)
configure_file(tools/cmake/karst.pc.in package/karst.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/karst.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
  set(CPACK_PACKAGE_FILE_NAME karst-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The karst authors")
  set(CPACK_PACKAGE_DESCRIPTION "The karst program, and the library that makes the same levels inside a game.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libzstd-dev) # which the static library needs
  include(CPack)
endif()
