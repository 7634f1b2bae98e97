#pragma once

#include <string_view>

namespace layoutenv {

// The program's version, such as "1.2.3".
std::string_view Version();

}  // namespace layoutenv
