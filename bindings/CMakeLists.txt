# The Python module layoutenv_engine._core. It is built for a wheel, and in a checkout once
# scripts/venv has made build/venv. The package can then be imported from build/python.

if(LAYOUTENV_SANITIZERS)
  return()
endif()

# The module links the program's own libraries, so they are compiled alike with and without it.
foreach(name core codec engine render generator reader dataset agents)
  set_target_properties(layoutenv_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(layoutenv_${name} PRIVATE -fno-semantic-interposition)
endforeach()

set(venv "${PROJECT_SOURCE_DIR}/build/venv")
if(SKBUILD)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  find_package(nanobind CONFIG REQUIRED)
elseif(EXISTS "${venv}/requirements.txt")
  set(Python_EXECUTABLE "${venv}/bin/python")
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  if(Python_FOUND)
    find_package(nanobind CONFIG QUIET PATHS "${Python_SITELIB}" NO_DEFAULT_PATH)
  endif()
endif()
if(NOT nanobind_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
nanobind_add_module(layoutenv_python STABLE_ABI NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
# nanobind compiles its own sources here, which are not ours to warn of or to lint.
get_target_property(runtime layoutenv_python LINK_LIBRARIES)
list(FILTER runtime INCLUDE REGEX "^nanobind")
target_compile_options(${runtime} PRIVATE -w)
set_target_properties(${runtime} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(layoutenv_python PRIVATE
  layoutenv_agents layoutenv_dataset layoutenv_generator)
target_link_options(layoutenv_python PRIVATE LINKER:--exclude-libs,ALL)
set(package "${PROJECT_BINARY_DIR}/python/layoutenv_engine")
set_target_properties(layoutenv_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY "${package}")
install(TARGETS layoutenv_python LIBRARY DESTINATION layoutenv_engine COMPONENT wheel
        EXCLUDE_FROM_ALL)

file(MAKE_DIRECTORY "${package}")
file(GLOB files CONFIGURE_DEPENDS layoutenv_engine/*.py layoutenv_engine/*.pyi)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK "${file}" "${package}/${name}" SYMBOLIC)
endforeach()
