# Builds engine.js, the C API as WebAssembly in an ES module. `tools/dev wasm` runs this through emcmake.
cmake_minimum_required(VERSION 3.21)
project(karst_wasm CXX)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)

# The header-only dependencies come from the host. They are linked into a folder of their own, because the host's
# include folder also holds a C library that is not Emscripten's.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(header xsimd/xsimd.hpp toml++/toml.h xxhash.h utf8cpp/utf8.h nlohmann/json.hpp)
  string(REGEX REPLACE "/.*" "" top ${header})
  string(MAKE_C_IDENTIFIER KARST_HOST_${top} folder)
  find_path(${folder} ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${folder}}/${top} ${headers}/${top} SYMBOLIC)
endforeach()
set(KARST_TOMLPLUSPLUS_INCLUDE ${headers})
set(KARST_XXHASH_INCLUDE ${headers})
set(KARST_UTFCPP_INCLUDE ${headers}/utf8cpp)
foreach(target xsimd nlohmann_json::nlohmann_json)
  string(REGEX REPLACE "::.*" "" package ${target})
  set(${package}_DIR ${PROJECT_BINARY_DIR}/${package})
  file(CONFIGURE OUTPUT ${${package}_DIR}/${package}Config.cmake CONTENT [[
add_library(@target@ INTERFACE IMPORTED)
target_include_directories(@target@ INTERFACE "@headers@")
]] @ONLY)
endforeach()

add_compile_options(-msimd128 -fwasm-exceptions)
set(KARST_WORLDS OFF)
set(KARST_PACKS ON)
add_subdirectory(${root} karst)

# The module exports what the header declares, but for world files.
set(header ${root}/engine/include/karst/karst.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nKARST_API [^(]+" exports "${declarations}")
list(TRANSFORM exports REPLACE "^.* " "_")
list(FILTER exports EXCLUDE REGEX "^_karst_world")
list(JOIN exports "," exports)

# Later versions show the memory only if asked, and earlier ones refuse the name.
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
  set(runtime_methods -sEXPORTED_RUNTIME_METHODS=HEAPU8)
endif()

# With the code inside the script there is nothing to fetch, so the "web" module also runs in workers and under node.
add_executable(engine $<TARGET_OBJECTS:karst_api>)
set_target_properties(engine PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(engine PRIVATE karst::karst)
target_link_options(engine PRIVATE --no-entry -msimd128 -fwasm-exceptions -sMODULARIZE=1 -sEXPORT_ES6=1 -sSINGLE_FILE=1
                    -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT=1 -sALLOW_MEMORY_GROWTH=1 -sDYNAMIC_EXECUTION=0
                    ${runtime_methods} -sEXPORTED_FUNCTIONS=_malloc,_free,${exports})

get_directory_property(version DIRECTORY ${root} DEFINITION PROJECT_VERSION)
configure_file(package.json.in package.json @ONLY)
