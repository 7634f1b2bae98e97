// Changes JSON by whole values and members. Changes of single bytes seldom leave it JSON.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "common/core/random.h"

namespace layoutenv::fuzz {

class JsonMutator {
 public:
  // Any text will do. Valid JSON mostly stays valid.
  std::string Mutate(std::string text, Random& random);

 private:
  // By name, the latest member that was seen in any input.
  std::map<std::string, std::string> members_;
};

}  // namespace layoutenv::fuzz
