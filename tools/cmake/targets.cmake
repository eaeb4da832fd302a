# What all of karst's targets share.

function(karst_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Shares become integers through a few floating-point operations, which must round alike everywhere, whatever
  # flags a game has. Bad input is found by tests for NaN, which -ffast-math would remove.
  # g++ 12 reports overlaps that do not exist in std::string's own code, and clang warns of what its
  # std::stable_sort calls.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow "SHELL:-fno-fast-math -ffp-contract=off"
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi -Wno-restrict>
                         $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
                         $<$<BOOL:${KARST_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Adds files, and the .cpp files of folders. A folder's files are compiled as one unit, which reads the libraries'
# headers once and so takes a third of the time. Their private names must therefore differ.
function(karst_add_sources target)
  foreach(path IN LISTS ARGN)
    get_filename_component(sources ${path} ABSOLUTE)
    if(IS_DIRECTORY ${sources})
      file(GLOB sources CONFIGURE_DEPENDS ${sources}/*.cpp)
    endif()
    list(GET sources 0 first)
    string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder ${first})
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KARST_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

function(karst_add_library target)
  add_library(${target} STATIC)
  karst_add_sources(${target} ${ARGN})
  karst_configure_target(${target})
endfunction()

function(karst_add_program target)
  add_executable(${target})
  karst_add_sources(${target} ${ARGN})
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
