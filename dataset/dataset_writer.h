// Writes records to a file, in the format that its name's ending asks for, and makes their media
// paths fit the file's folder.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "dataset/formats/format.h"

namespace layoutenv {

// Only one thread at a time may use it.
class DatasetWriter {
 public:
  // These receive the bytes. The caller decides when and whether the files appear.
  struct Sinks {
    std::function<Result<>(std::string_view bytes)> append_to_output;
    std::function<Result<>(const std::filesystem::path& path, std::string_view bytes)> write_copy;
  };

  // With `copy_media`, files outside the output's folder are copied to <stem>.media beside it, so
  // that a server needs no other folder. Without, the output refers to them where they are. The
  // output's folder must exist.
  static Result<DatasetWriter> Create(const std::filesystem::path& output, bool copy_media,
                                      Sinks sinks);

  // `sample` is the record's, as ScanLayouts gives it.
  Result<> Add(const Record& record, Sample sample);
  Result<> Finish() const { return format_->Finish(); }

 private:
  explicit DatasetWriter(Sinks sinks) : sinks_(std::move(sinks)) {}

  // Makes the path relative to the output's folder.
  Result<> Relocate(const RecordSource& source, std::optional<std::string>& path);
  Result<std::string> WriteMedia(std::string_view bytes, std::string_view ending);

  Sinks sinks_;
  std::filesystem::path folder_;
  std::filesystem::path media_name_;
  bool copies_media_ = false;
  std::map<std::filesystem::path, std::string> relocated_;
  std::unique_ptr<formats::LayoutWriter> format_;
};

}  // namespace layoutenv
