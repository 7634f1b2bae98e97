// Gives the program's version, such as "1.2.3".
#pragma once

#include <string_view>

namespace layoutenv {

std::string_view Version();

}  // namespace layoutenv
