# libkarst: the C API and all that it needs in one file, static (karst::karst) or shared (karst::shared).
# It takes the objects of the inner libraries instead of linking them, so that none of their headers reaches a game.
set(sources chunks.cpp context.cpp explanation_view.cpp legend_view.cpp level_view.cpp levels.cpp reasons.cpp
            recipes.cpp)
get_property(parts DIRECTORY ${PROJECT_SOURCE_DIR}/kernels PROPERTY BUILDSYSTEM_TARGETS)
list(APPEND parts karst_api karst_engine)
if(KARST_WORLDS)
  list(APPEND parts karst_world_reader)
  list(APPEND sources worlds.cpp)
endif()
if(KARST_PACKS)
  list(APPEND parts karst_json karst_pack)
  list(APPEND sources packs.cpp)
endif()
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

set(public_headers ${PROJECT_SOURCE_DIR}/engine/include)
add_library(karst_api OBJECT)
karst_add_sources(karst_api ${sources})
karst_configure_target(karst_api)
target_include_directories(karst_api PRIVATE ${public_headers})
target_compile_definitions(karst_api PRIVATE KARST_VERSION="${PROJECT_VERSION}")

function(karst_add_public_library target type name)
  add_library(${target} ${type} ${objects})
  add_library(karst::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME karst EXPORT_NAME ${name} LINKER_LANGUAGE CXX
                                             ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${public_headers}>)
  if(KARST_WORLDS)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${KARST_ZSTD_LIBRARY}>$<INSTALL_INTERFACE:karst::zstd>)
  endif()
endfunction()

karst_add_public_library(karst_static STATIC karst)
# A project that has only C enabled must be told of the C++ runtime.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
set_property(TARGET karst_static PROPERTY KARST_RUNTIME ${runtime})
list(TRANSFORM runtime REPLACE ".+" "$<$<LINK_LANGUAGE:C>:\\0>")
target_link_libraries(karst_static INTERFACE ${runtime})

if(NOT EMSCRIPTEN)
  karst_add_public_library(karst_shared SHARED shared)
  set_target_properties(karst_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT KARST_INSTALL)
    set_target_properties(karst_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(karst_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
endif()
