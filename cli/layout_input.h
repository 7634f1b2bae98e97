// What the commands that read users' layout files share.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/progress.h"
#include "dataset/reader.h"

namespace layoutenv::cli {

// The flags that say how to read a file.
struct ReadFlags {
  ReadOptions options;
  std::string canvas = "513x750";
  bool strict = false;

  void Declare(Command command);
  // `progress` must outlive the result.
  ReadOptions Options(ProgressBar& progress) const;
  // Fails under --strict if anything was skipped.
  Result<> Judge(const ReadReport& report) const;
};

// A file, and which of its layouts to take.
struct LayoutInput {
  std::filesystem::path file;
  ReadFlags read;
  std::optional<std::string> id;
  std::optional<int> index;

  void Declare(Command command);
  // The chosen layouts. What was skipped or changed is told on standard error.
  Result<LayoutFile> Read() const;
};

// One line for each cause, with its first example.
void PrintTallies(std::FILE* stream, const ReadReport& report);

}  // namespace layoutenv::cli
