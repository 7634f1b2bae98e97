# Defines LayoutEnv::client. Its libraries are static, so their private dependencies are needed too.

include(CMakeFindDependencyMacro)
find_dependency(cppzmq)
find_dependency(fmt)
find_dependency(PkgConfig)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(tl-expected)

pkg_check_modules(Sodium QUIET IMPORTED_TARGET libsodium)
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp)
if(NOT Sodium_FOUND OR NOT MSGPACK_INCLUDE_DIR)
  set(LayoutEnv_FOUND FALSE)
  set(LayoutEnv_NOT_FOUND_MESSAGE "The development files of libsodium and msgpack-cxx are needed.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/LayoutEnvTargets.cmake")
set_property(TARGET LayoutEnv::codec APPEND PROPERTY
             INTERFACE_INCLUDE_DIRECTORIES "${MSGPACK_INCLUDE_DIR}")
