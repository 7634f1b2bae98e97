// A format's reader only turns its file into Drafts. The DraftConverter does what all formats
// share.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dataset/reader.h"

namespace layoutenv::formats {

// A Draft is a layout that has not been checked yet. Its canvas and its boxes' corners are in one
// unit of length, except in LayoutEnv's own format, whose boxes may be fractions already.
struct Draft {
  Record record;  // The reader sets `place`, and the converter sets `layout` and `source`.
  Sample sample;
  std::string picture = {};         // The file name of a background that is to be looked for.
  std::optional<Error> fault = {};  // Set this to skip the layout, and report why.
  Cause fault_cause = Cause::kBadField;
  std::vector<std::pair<Cause, Error>> warnings = {};  // Reported unless there is a fault.

  // `field` is the part of the layout that the error is about, and may be empty.
  void Warn(Cause cause, std::string_view field, Error error) {
    warnings.emplace_back(cause, std::move(error).Within(field));
  }
  void WarnOfUnused(std::string_view field, std::vector<Error> errors) {
    for (Error& error : errors) Warn(Cause::kUnusedGeometry, field, std::move(error));
  }
};

// Receives one file's layouts from a format's reader. It converts units, drops or refuses what no
// layout can hold, reports that, and passes the rest to the sink. The options, the report and the
// sink must outlive it, and only one thread at a time may use it.
class DraftConverter {
 public:
  DraftConverter(RecordSource source, const ReadOptions& options, ReadReport& report,
                 const RecordSink& sink)
      : source_(std::make_shared<RecordSource>(std::move(source))),
        options_(options),
        report_(report),
        sink_(sink) {}

  // A reader may call it before Accept, to name a variant of its format.
  void SetFormat(std::string_view format) { source_->format = format; }

  // Takes a layout, good or bad. It fails only if the sink does.
  Result<> Accept(Draft draft);
  // Reports a problem that belongs to no draft.
  void Report(Cause cause, std::string_view place, Error error);
  // Says what share of the file has been read.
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
