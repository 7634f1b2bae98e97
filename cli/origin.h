// What a result was made from. Each output file carries this in an extended attribute, by which a
// later command tells its own earlier results from those of another input.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layoutenv::cli {

struct Origin {
  // As a choice's value, it covers every other value.
  static constexpr std::string_view kAll = "(all)";

  std::string command;
  std::vector<std::filesystem::path> inputs = {};  // Files, folders or a store's folder.
  // Which part of them was taken, such as "--run" and "baseline". A choice that only one of two
  // origins has does not set them apart.
  std::map<std::string, std::string> choices = {};

  // `file` is open, and will be at the real path `target`. A file system that has no extended
  // attributes leaves it unmarked.
  void Mark(int file, const std::filesystem::path& target) const;

  // Nothing if the file at that real path has no mark. Otherwise the first part of its origin that
  // this one does not cover, in words, or an empty text if all is covered.
  std::optional<std::string> DifferenceFrom(const std::filesystem::path& target) const;
};

}  // namespace layoutenv::cli
