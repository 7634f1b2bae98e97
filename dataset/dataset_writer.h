#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "common/core/files.h"
#include "common/layout/sample.h"
#include "dataset/record.h"

namespace layoutenv {

// Writes records in LayoutEnv's own format: a list if the name ends in .json, else JSON Lines.
// Nothing appears under its final name before Commit, and a failure leaves nothing behind.
class DatasetWriter {
 public:
  // With `copy_media`, files outside the output's folder are copied to <stem>.media beside it, so
  // that a server needs no other folder. Without, the output refers to them where they are.
  static Result<DatasetWriter> Create(const std::filesystem::path& output, bool copy_media);

  // `sample` is the record's, as ScanLayouts gives it.
  Result<> Add(const Record& record, Sample sample);
  Result<> Commit();

 private:
  explicit DatasetWriter(AtomicFile file) : file_(std::move(file)) {}

  // Makes the path relative to the output's folder.
  Result<> Relocate(const RecordSource& source, std::optional<std::string>& path);
  Result<std::string> StageCopy(const std::filesystem::path& original);

  AtomicFile file_;
  std::filesystem::path output_;
  std::filesystem::path folder_;
  std::filesystem::path media_name_;  // Empty if nothing is to be copied.
  std::optional<TemporaryFolder> staging_;
  std::map<std::filesystem::path, std::string> relocated_;
  std::shared_ptr<const RecordSource> last_source_;
  bool as_list_ = false;
};

}  // namespace layoutenv
