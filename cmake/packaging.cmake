# What `cmake --install` puts beside the program, and the Debian packages that CPack makes of it
# and of the C++ client. pyproject.toml takes the component `wheel`. See docs/install.md.

include(GNUInstallDirs)
set(manual "${CMAKE_INSTALL_DATADIR}/doc/layoutenv")

install(TARGETS layoutenv COMPONENT program)
install(DIRECTORY schema DESTINATION "${CMAKE_INSTALL_DATADIR}/layoutenv" COMPONENT program)
# As in the source tree, so that the pages' links hold.
install(FILES README.md DESTINATION "${manual}" COMPONENT program)
install(DIRECTORY docs examples DESTINATION "${manual}" COMPONENT program
        PATTERN __pycache__ EXCLUDE)
file(CREATE_LINK ../../layoutenv/schema "${PROJECT_BINARY_DIR}/schema" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/schema" DESTINATION "${manual}" COMPONENT program)
install(DIRECTORY clients/cpp/example/ COMPONENT client
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/liblayoutenv-dev/example" PATTERN build EXCLUDE)
install(TARGETS layoutenv DESTINATION layoutenv_engine/bin COMPONENT wheel EXCLUDE_FROM_ALL)

# Makes a Debian package of an install component. It depends on a group of scripts/packages.
macro(layoutenv_debian_package component name section group summary description)
  string(TOUPPER ${component} key)
  set(CPACK_DEBIAN_${key}_PACKAGE_NAME ${name})
  set(CPACK_DEBIAN_${key}_PACKAGE_SECTION ${section})
  set(CPACK_DEBIAN_${key}_DESCRIPTION "${summary}\n${description}")

  file(STRINGS scripts/packages lines REGEX "^([a-z]+ )*${group}( [a-z]+)*:")
  list(TRANSFORM lines REPLACE "^.*: *" "")
  string(REGEX REPLACE "[ ;]+" ", " CPACK_DEBIAN_${key}_PACKAGE_DEPENDS "${lines}")

  install(FILES cmake/debian/copyright DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/${name}"
          COMPONENT ${component})
endmacro()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages)

layoutenv_debian_package(program layoutenv science fonts
  "reinforcement-learning environment and benchmark for layout"
  "An agent tidies a perturbed poster or screen layout by discrete edits, and is
rewarded for the change in a quality score. This package has the server, its
web page, the commands that analyse stored episodes, and the manual.")
layoutenv_debian_package(client liblayoutenv-dev libdevel client
  "C++ client of the LayoutEnv reinforcement-learning environment"
  "Headers and static libraries with which an agent plays against a LayoutEnv
server, and simulates its rules. CMake finds them as LayoutEnv::client.")

set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL program client)
set(CPACK_PACKAGE_CONTACT LayoutEnv CACHE STRING "The packages' maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
include(CPack)
