#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dataset/reader.h"

namespace layoutenv::formats {

// A layout in its file's own units, not yet checked.
struct Draft {
  Record record;  // All but the layout and the source.
  Sample sample;
  std::string picture = {};         // The picture that a PKU or COCO layout is named after.
  std::optional<Error> fault = {};  // The first fault in any of its parts.
  std::vector<std::pair<Cause, Error>> warnings = {};  // Reported unless there is a fault.

  // `field` is the part of the layout that the error is about, and may be empty.
  void Warn(Cause cause, std::string_view field, Error error) {
    warnings.emplace_back(cause, std::move(error).Within(field));
  }
  void WarnOfUnused(std::string_view field, std::vector<Error> errors) {
    for (Error& error : errors) Warn(Cause::kUnusedGeometry, field, std::move(error));
  }
};

// Where the formats hand in one file's layouts. It converts units, drops or refuses what no layout
// can hold, tells the report, and passes the rest on. Its arguments must outlive it.
class DraftConverter {
 public:
  DraftConverter(RecordSource source, const ReadOptions& options, ReadReport& report,
                 const RecordSink& sink)
      : source_(std::make_shared<RecordSource>(std::move(source))),
        options_(options),
        report_(report),
        sink_(sink) {}

  // Call it before Accept.
  void SetFormat(FileFormat format) { source_->format = format; }

  // Fails only if the sink does.
  Result<> Accept(Draft draft);
  void Report(Cause cause, std::string_view place, Error error);
  void Progress(double share) const { options_.progress(share); }

  const RecordSource& source() const { return *source_; }
  const ReadOptions& options() const { return options_; }
  bool sink_failed() const { return sink_failed_; }

 private:
  Result<> ConvertUnits(Sample& sample) const;
  void DropUnusableBoxes(Draft& draft);
  void AttachPicture(Draft& draft);

  std::shared_ptr<RecordSource> source_;
  const ReadOptions& options_;
  ReadReport& report_;
  const RecordSink& sink_;
  bool sink_failed_ = false;
};

}  // namespace layoutenv::formats
