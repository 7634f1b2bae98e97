layoutenv_library(client SOURCES broker_failover.cc connection.cc PUBLIC layoutenv_wire)

# The rest is the install component `client`, which find_package(LayoutEnv) finds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(headers "${CMAKE_INSTALL_INCLUDEDIR}/layoutenv")
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/LayoutEnv")

foreach(name core codec engine transport wire client)
  set_target_properties(layoutenv_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS layoutenv_${name} EXPORT LayoutEnvTargets
          ARCHIVE COMPONENT client
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" "${headers}")
endforeach()

# Some scoring is inline, and must round in an agent as it does in the server.
target_compile_options(layoutenv_client INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
target_compile_features(layoutenv_client INTERFACE cxx_std_20)
if(LAYOUTENV_SANITIZERS)
  target_link_options(layoutenv_client INTERFACE -fsanitize=${LAYOUTENV_SANITIZERS})
endif()

foreach(folder core codec transport wire)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/common/${folder}" DESTINATION "${headers}/common"
          COMPONENT client FILES_MATCHING PATTERN "*.h")
endforeach()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/engine" DESTINATION "${headers}"
        COMPONENT client FILES_MATCHING PATTERN "*.h")
install(FILES batch.h brokers.h client.h connection.h lanes.h
        DESTINATION "${headers}/clients/cpp" COMPONENT client)
file(CONFIGURE OUTPUT layoutenv/client.h CONTENT "#include \"clients/cpp/client.h\"\n")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/layoutenv/client.h" DESTINATION "${headers}"
        COMPONENT client)

write_basic_package_version_file(LayoutEnvConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES LayoutEnvConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/LayoutEnvConfigVersion.cmake"
        DESTINATION "${package}" COMPONENT client)
install(EXPORT LayoutEnvTargets NAMESPACE LayoutEnv:: DESTINATION "${package}" COMPONENT client)
