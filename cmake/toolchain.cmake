# Compiler and linker settings shared by every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Most of a translation unit's time goes to the libraries' headers, so sources share them.
option(CMAKE_UNITY_BUILD "Compile several sources at a time" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)

# Scores are compared with thresholds exactly, and a fused multiply-add rounds differently.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside std::string and std::optional for correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # It suspects every function that takes a temporary string_view and returns a reference.
    add_compile_options(-Wno-dangling-reference)
  endif()
endif()
if(LAYOUTENV_WERROR)
  add_compile_options(-Werror)
endif()

if(LAYOUTENV_SANITIZERS)
  add_compile_options(-fsanitize=${LAYOUTENV_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer
                      "-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer_exceptions.txt")
  add_link_options(-fsanitize=${LAYOUTENV_SANITIZERS})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let checkouts share one cache.
  set(settings "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}")
  if(LAYOUTENV_PRECOMPILE)
    list(APPEND settings CCACHE_SLOPPINESS=pch_defines,time_macros)  # Or it caches nothing.
  endif()
  set(CMAKE_CXX_COMPILER_LAUNCHER env ${settings} "${CCACHE}")
endif()
