# What all of karst's targets share.

function(karst_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Shares become integers through a few floating-point operations, which must round alike everywhere.
  # g++ 12 reports overlaps that do not exist in std::string's own code.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi -Wno-restrict>
                         $<$<BOOL:${KARST_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Expands each folder among the arguments to the .cpp files in it.
function(karst_sources result)
  set(sources "")
  foreach(path IN LISTS ARGN)
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${path})
      file(GLOB found CONFIGURE_DEPENDS ${path}/*.cpp)
      list(APPEND sources ${found})
    else()
      list(APPEND sources ${path})
    endif()
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(karst_add_library target)
  karst_sources(sources ${ARGN})
  add_library(${target} STATIC ${sources})
  karst_configure_target(${target})
endfunction()

function(karst_add_program target)
  karst_sources(sources ${ARGN})
  add_executable(${target} ${sources})
  karst_configure_target(${target})
endfunction()

# Writes `output` with one entry `{"name", R"(text)"},` for each file, named without its extension.
function(karst_embed_texts output)
  set(entries "")
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME_WLE)
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()
