// Formats the results that several commands print.
#pragma once

#include <fmt/format.h>

#include <concepts>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/codec/json.h"
#include "common/core/text.h"

namespace layoutenv::cli {

void PrintJson(const auto& results) {
  fmt::print("{}\n", codec::ToJson(results, codec::JsonStyle::kIndented));
}

// Prints the files that a command has written, one path per line or as {"files": [...]}.
inline void PrintFiles(const std::vector<std::string>& paths, bool json) {
  if (json) {
    PrintJson(std::map<std::string, std::vector<std::string>>{{"files", paths}});
    return;
  }
  for (const std::string& path : paths) fmt::print("{}\n", Printable(path));
}

// Returns text such as "1 layout" or "2 layouts".
std::string Counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string EpisodesAndSteps(const auto& counts) {
  return Counted(counts.episodes, "episode") + " and " + Counted(counts.steps, "step");
}

}  // namespace layoutenv::cli
