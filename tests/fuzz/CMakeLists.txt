find_package(SQLite3 REQUIRED)

set(fleet_libraries layoutenv_analysis layoutenv_broker layoutenv_worker PkgConfig::Sodium)

if(NOT LAYOUTENV_SANITIZERS MATCHES fuzzer)
  layoutenv_test(fuzz
    SOURCES fleet.cc gateway.cc importers.cc mutation.cc npy.cc replay_test.cc script.cc store.cc wire.cc
    LIBRARIES ${fleet_libraries} layoutenv_mcp layoutenv_web SQLite::SQLite3)
  return()
endif()

# fuzzer(<Function> libs...) defines the program fuzz_<function>.
function(fuzzer function)
  string(TOLOWER ${function} name)
  add_executable(fuzz_${name} libfuzzer.cc mutation.cc ${name}.cc)
  target_compile_definitions(fuzz_${name} PRIVATE LAYOUTENV_FUZZ_TARGET=${function})
  target_compile_options(fuzz_${name} PRIVATE -O0)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
endfunction()

layoutenv_library(fuzz_fleet SOURCES fleet.cc script.cc PUBLIC ${fleet_libraries})
target_compile_options(layoutenv_fuzz_fleet PRIVATE -O0)

fuzzer(Gateway layoutenv_fuzz_fleet layoutenv_mcp layoutenv_web)
fuzzer(Importers layoutenv_codec layoutenv_reader)
fuzzer(Npy layoutenv_dataset)
fuzzer(Store layoutenv_fuzz_fleet SQLite::SQLite3)
fuzzer(Wire layoutenv_fuzz_fleet)
