find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_path(KARST_CSV_INCLUDE csv.h REQUIRED)
find_library(KARST_CSV_LIBRARY csv REQUIRED)
find_path(KARST_NETTLE_INCLUDE nettle/base64.h REQUIRED)
find_library(KARST_NETTLE_LIBRARY nettle REQUIRED)
find_path(KARST_RAPIDJSON_INCLUDE rapidjson/reader.h REQUIRED)
find_path(KARST_ZSTD_INCLUDE zstd.h REQUIRED)
find_library(KARST_ZSTD_LIBRARY zstd REQUIRED)

karst_add_library(karst_formats . draw read read/editors write)
target_include_directories(karst_formats SYSTEM PRIVATE ${KARST_CSV_INCLUDE} ${KARST_NETTLE_INCLUDE} ${KARST_ZSTD_INCLUDE}
                                                        ${KARST_RAPIDJSON_INCLUDE} ${KARST_UTFCPP_INCLUDE})
target_link_libraries(karst_formats PUBLIC karst_io karst_json
                                    PRIVATE PNG::PNG pugixml::pugixml ZLIB::ZLIB
                                            ${KARST_CSV_LIBRARY} ${KARST_NETTLE_LIBRARY} ${KARST_ZSTD_LIBRARY})
