find_path(KARST_NETTLE_INCLUDE nettle/base64.h REQUIRED)
find_library(KARST_NETTLE_LIBRARY nettle REQUIRED)
karst_embed_texts(generated/report_style.inc ${CMAKE_CURRENT_SOURCE_DIR}/report.css)

# The pages word their numbers and reasons as the terminal does, so they are part of the program.
karst_sources(sources .)
target_sources(karst_cli PRIVATE ${sources})
target_include_directories(karst_cli SYSTEM PRIVATE ${KARST_NETTLE_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(karst_cli PRIVATE ${KARST_NETTLE_LIBRARY})
