// What a result was made from. Each output file is marked with this, so that a later command can
// tell its own earlier results from those of another input. The mark is an extended attribute or,
// on a file system that has none, a hidden file beside the result.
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

  // `file` is complete, and is or will be at the real path `target`.
  void Mark(const std::filesystem::path& file, const std::filesystem::path& target) const;

  // The first part of the origin of the file at that real path that this one does not cover, in
  // words, or an empty text if all is covered. Nothing if that cannot be told: the file has no
  // mark, has been changed since, or came through a pipe, whose name says nothing of its content.
  std::optional<std::string> DifferenceFrom(const std::filesystem::path& target) const;
};

}  // namespace layoutenv::cli
