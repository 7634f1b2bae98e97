// libFuzzer's way into the target that LAYOUTENV_FUZZ_TARGET names.
#include <cstddef>

#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"

extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
  static layoutenv::fuzz::JsonMutator mutator;
  layoutenv::Random random(seed);
  if (random.Chance(0.4)) return LLVMFuzzerMutate(data, size, room);
  return mutator.Mutate({data, size}, random).copy(data, room);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  layoutenv::fuzz::LAYOUTENV_FUZZ_TARGET({data, size});
  return 0;
}
}
