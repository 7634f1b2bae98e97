// Holds the flags and helpers that the commands which read users' layout files share.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "dataset/dataset_writer.h"
#include "dataset/reader.h"

namespace layoutenv::cli {

// These flags say how to read a file.
struct ReadFlags {
  ReadOptions options;
  std::string canvas = "513x750";
  bool strict = false;

  void Declare(Command command);
  // `progress` must outlive the result.
  ReadOptions Options(ProgressBar& progress) const;
  // Fails under --strict if anything was skipped.
  Result<> ApplyStrict(const ReadReport& report) const;
  // Keeps the outputs from overwriting media that the usable records do not name.
  void ProtectOtherMedia(const ReadReport& report, Outputs& outputs) const;
};

// Names a file, and says which of its layouts to take.
struct LayoutInput {
  std::filesystem::path file;
  ReadFlags read;
  std::optional<std::string> id;
  std::optional<int> index;

  void Declare(Command command);
  // Returns the chosen layouts, and reports on standard error what was skipped or changed. It
  // protects all of the input from `outputs`, whichever layouts are chosen.
  Result<LayoutFile> Read(Outputs* outputs = nullptr) const;
  // Reports the layouts that were skipped for bad media. Fails if none is left, or under --strict.
  Result<> JudgeMedia(const ReadReport& of_media, std::size_t layouts_left) const;
  // Keeps the first `limit` records whose media pass the check. Returns how many it skipped.
  Result<std::size_t> SkipBadMedia(std::vector<Record>& records, std::size_t limit,
                                   const std::function<Result<>(const Record&)>& check) const;
  // The same for all records, whose media must decode. It also counts what reading skipped.
  Result<std::size_t> KeepGoodMedia(LayoutFile& layouts) const;
  Origin OriginFor(std::string command) const;
};

// Returns the name that results take from their input, such as "poster" for a/poster.json.
std::string NameOfInput(const std::filesystem::path& input);

// Opens a dataset and its media copies in `outputs`, which must outlive it. Finish before Commit.
Result<DatasetWriter> OpenDataset(Outputs& outputs, const std::filesystem::path& path,
                                  NamedBy named_by, bool copy_media);

// Prints one line for each cause, with its first example.
void PrintTallies(std::FILE* stream, const ReadReport& report);

}  // namespace layoutenv::cli
