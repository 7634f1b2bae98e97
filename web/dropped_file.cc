#include "web/dropped_file.h"

#include "common/codec/json.h"
#include "engine/layout_codec.h"

namespace layoutenv::web {
namespace {

constexpr std::size_t kMaxDroppedLayouts = 500;

struct DroppedLayout {
  Sample sample;
  std::optional<double> noise;  // These two come from a task list.
  std::optional<int> max_steps;

  LE_FIELDS(sample, noise, max_steps);
};

struct DroppedFile {
  std::vector<DroppedLayout> layouts;
  std::size_t count = 0;
  std::vector<std::string> remarks;

  LE_FIELDS(layouts, count, remarks);
};

}  // namespace

Result<std::string> DroppedFileJson(std::string_view name, std::string bytes, Units units) {
  DroppedFile file;
  ReadReport report;
  const auto keep = [&](Record&& record, Sample&& sample) -> Result<> {
    if (++file.count > kMaxDroppedLayouts) return {};
    file.layouts.push_back({std::move(sample), record.noise, record.max_steps});
    return {};
  };
  LE_TRY(ScanLayoutBytes(name, std::move(bytes), {.units = units}, report, keep));
  if (file.count == 0) return report.NothingUsable(name);
  for (const auto& [count, first] : report.Tallies()) {
    file.remarks.push_back(fmt::format("{} {}{} {}", count,
                                       Skips(first.cause) ? "skipped" : "with a warning",
                                       count > 1 ? ", first" : ":", first.Text()));
  }
  return codec::ToJson(file);
}

}  // namespace layoutenv::web
