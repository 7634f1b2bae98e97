# Libraries that several folders use. All come from the system; scripts/packages lists them.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

# These are header-only, and their CMake packages differ between distributions.
find_path(DATE_INCLUDE_DIR date/date.h REQUIRED)
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
include_directories(SYSTEM ${Boost_INCLUDE_DIRS} ${DATE_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR}
                    ${UTF8_INCLUDE_DIR})
