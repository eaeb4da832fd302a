# `karst view`. Its page, with Leaflet, is compiled in, so the program needs no other file and no network.
find_path(KARST_CIVETWEB_INCLUDE civetweb.h REQUIRED)
find_library(KARST_CIVETWEB_LIBRARY civetweb REQUIRED)
find_path(KARST_LEAFLET leaflet.css PATHS /usr/share/javascript/leaflet REQUIRED)
find_file(KARST_LEAFLET_SCRIPT NAMES leaflet.min.js leaflet.js PATHS ${KARST_LEAFLET} NO_DEFAULT_PATH REQUIRED)
configure_file(${KARST_LEAFLET_SCRIPT} leaflet.js COPYONLY)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.js)
karst_embed_texts(generated/view_page.inc ${page}/index.html)
karst_embed_texts(generated/view_scripts.inc ${scripts} ${CMAKE_CURRENT_BINARY_DIR}/leaflet.js)
karst_embed_texts(generated/view_styles.inc ${page}/style.css ${KARST_LEAFLET}/leaflet.css)

karst_add_library(karst_view pieces.cpp server.cpp site.cpp)
target_compile_options(karst_view PRIVATE -Wno-overlength-strings)
target_include_directories(karst_view SYSTEM PRIVATE ${KARST_CIVETWEB_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(karst_view PUBLIC karst_world PRIVATE karst_report ${KARST_CIVETWEB_LIBRARY}
                                 $<$<BOOL:${WIN32}>:ws2_32>)
