// Inputs that hold several messages, and that people can read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace layoutenv::fuzz {

// The first few of the parts between blank lines.
std::vector<std::string_view> Parts(std::string_view input);

// JSON becomes MessagePack, in which a text such as "hex:00ff" is binary data. Any other part
// stays as it is.
std::string ToMessagePack(std::string_view part);

}  // namespace layoutenv::fuzz
