// The fuzz targets. Each takes any bytes, and aborts if a property does not hold. It returns
// whether the input was good enough to reach the code behind the checks.
#pragma once

#include <string_view>

namespace layoutenv::fuzz {

bool Gateway(std::string_view input);
bool Importers(std::string_view input);
bool Npy(std::string_view input);
bool Store(std::string_view input);
bool Wire(std::string_view input);

}  // namespace layoutenv::fuzz
