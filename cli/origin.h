// An Origin says what a result was made from. Each output file is marked with it, so that a later
// command can tell its own earlier results from those of another input. The mark is an extended
// attribute or, on a file system that has none, a hidden file beside the result.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layoutenv::cli {

struct Origin {
  // A choice with this value matches every other value.
  static constexpr std::string_view kAll = "(all)";

  std::string command;
  std::vector<std::filesystem::path> inputs = {};  // Files, folders or a store's folder.
  // These say which part of the inputs was taken, such as "--run" and "baseline". A choice that
  // only one of two origins has is no difference between them.
  std::map<std::string, std::string> choices = {};

  // Marks `file`, which must be complete, and is or will be at the real path `target`.
  void Mark(const std::filesystem::path& file, const std::filesystem::path& target) const;

  // Describes the first part of the mark at that real path that this origin does not match. If all
  // match, it returns empty text. It returns nothing if the file has no mark, or if a match proves
  // nothing because the file has changed since or an input is a pipe.
  std::optional<std::string> DifferenceFrom(const std::filesystem::path& target) const;
};

}  // namespace layoutenv::cli
