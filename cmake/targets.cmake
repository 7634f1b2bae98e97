if(LAYOUTENV_PRECOMPILE)
  # The header must be compiled as its users are, and some libraries bring this flag with them.
  add_compile_options(-pthread)
  file(CONFIGURE OUTPUT precompiled.cc CONTENT "")
  add_library(layoutenv_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cc")
  target_link_libraries(layoutenv_precompiled PRIVATE fmt::fmt tl::expected)
  target_precompile_headers(layoutenv_precompiled PRIVATE cmake/precompiled.h)
  target_compile_options(layoutenv_precompiled PRIVATE
                         "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  # It holds this checkout's paths, so no other may get it from ccache.
  set_target_properties(layoutenv_precompiled PROPERTIES CXX_COMPILER_LAUNCHER "")
endif()

function(layoutenv_use_precompiled_headers target)
  if(LAYOUTENV_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM layoutenv_precompiled)
  endif()
endfunction()

# layoutenv_library(<name> SOURCES patterns... [PUBLIC libs...] [PRIVATE libs...]) defines
# layoutenv_<name>. With patterns, a new ruleset or format needs no line in a CMakeLists.txt.
function(layoutenv_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(layoutenv_${name} STATIC ${sources})
  target_include_directories(layoutenv_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(layoutenv_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  layoutenv_use_precompiled_headers(layoutenv_${name})
endfunction()

# layoutenv_embed(<target> <name> <files>...) writes the files' text as a string literal, which the
# target's sources get by including <name>.
function(layoutenv_embed target name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(text "")
  foreach(path IN LISTS ARGN)
    file(READ "${path}" part)
    string(APPEND text "${part}")
  endforeach()
  file(CONFIGURE OUTPUT generated/${name} CONTENT "R\"text(@text@)text\"" @ONLY)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()

# layoutenv_test(<name> SOURCES ... LIBRARIES libs...) defines the GoogleTest program <name>_test.
function(layoutenv_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  layoutenv_use_precompiled_headers(${name}_test)
  # Test bodies are long and run once: optimising them costs more than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD_BATCH_SIZE 16
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(DEFINED ENV{CI})
    # A skip's reason follows it. Only LAYOUTENV_REAL_DATA may be missing, as it is not ours to ship.
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION ": Skipped\n([^L]|L[^A])")
  endif()
endfunction()
