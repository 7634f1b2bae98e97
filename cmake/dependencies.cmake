# Libraries that several folders use. All come from the system; scripts/packages lists them.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

# msgpack-cxx is header-only, and its CMake package has a different name in each distribution.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
