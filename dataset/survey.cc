#include "dataset/survey.h"

#include <unordered_set>

#include "common/core/names.h"
#include "dataset/record_media.h"
#include "dataset/splits.h"

namespace layoutenv {
namespace {

void CountRecord(const Record& record, LayoutCounts& counts) {
  ++counts.layouts;
  counts.elements += record.layout.elements.size();
  counts.backgrounds += !record.layout.image_path.empty();
  counts.saliency_maps += !record.layout.saliency_image_path.empty();
  ++counts.formats[std::string(record.source->format)];
  for (const Task& task : kNoiseTasks) counts.tasks[std::string(task.name)] += Serves(record, task);
  ++counts.tasks[std::string(kCustomTask.name)];
}

// Finds what is wrong only among several records.
class CrossCheck {
 public:
  void Check(const Record& record, ReadReport& report) {
    const auto warn = [&](Cause cause, Failure failure) {
      report.Add(cause, record.source->path.string(), record.place, std::move(failure).value());
    };
    const Layout& layout = record.layout;
    if (!layout.id.empty() && !ids_.insert(layout.id).second) {
      warn(Cause::kRepeatedId, BadField("id", "{} is also an earlier layout's", Quote(layout.id)));
    }
    for (std::size_t i = 0; i < layout.elements.size(); ++i) {
      const std::string& type = layout.elements[i].type;
      if (!types_.insert(type).second) continue;
      const auto [first, is_new] = spellings_.emplace(AsciiLower(type), type);
      if (is_new) continue;
      warn(Cause::kTypeSpelling,
           BadField(fmt::format("elements[{}].type", i), "{} and {} count as two types",
                    Quote(type), Quote(first->second)));
    }
  }

 private:
  std::unordered_set<std::string> ids_;
  std::unordered_set<std::string> types_;
  std::map<std::string, std::string> spellings_;
};

}  // namespace

Result<Survey> SurveyLayouts(std::span<const std::filesystem::path> inputs,
                             const SurveyOptions& options, const RecordSink& sink) {
  Survey survey;
  for (const std::string_view split : Names(Split{})) survey.counts.splits[std::string(split)] = 0;
  MediaChecker media;
  CrossCheck cross_check;
  SplitPlanner planner;
  const auto take = [&](Record&& record, Sample&& sample) -> Result<> {
    if (options.split) record.split = options.split;
    if (const Result<> good = media.Check(record); !good) {
      survey.report.Add(Cause::kBadMedia, record.source->path.string(), record.place, good.error());
      return {};
    }
    ReportPictureSize(record, media.SizeOfBackground(record), survey.report);
    cross_check.Check(record, survey.report);
    planner.Add(record);
    CountRecord(record, survey.counts);
    return sink ? sink(std::move(record), std::move(sample)) : Result<>();
  };

  ReadOptions read = options.read;
  double inputs_read = 0;
  if (options.read.progress) {
    read.progress = [&](double share) {
      options.read.progress((inputs_read + share) / static_cast<double>(inputs.size()));
    };
  }
  for (const std::filesystem::path& input : inputs) {
    LE_TRY(ScanLayouts(input, read, survey.report, take));
    ++inputs_read;
  }
  for (const SplitAssignment& assignment : planner.Assign()) {
    ++survey.counts.splits[std::string(Name(assignment.split))];
  }
  return survey;
}

}  // namespace layoutenv
