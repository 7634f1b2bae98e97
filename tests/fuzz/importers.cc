// The input is a layout file of any format.
#include <algorithm>
#include <cmath>

#include "common/codec/json.h"
#include "dataset/dataset.h"
#include "dataset/reader.h"
#include "engine/layout_codec.h"
#include "engine/observation.h"
#include "engine/rules/discrete_actions.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/targets.h"
#include "tests/support/feedback.h"

namespace layoutenv::fuzz {
namespace {

void CheckPlayable(const Record& record, const Ruleset& ruleset) {
  constexpr int kEdits = 3;
  Simulation simulation(Rules(ruleset), {record.layout, {record.noise.value_or(0)}}, kEdits);
  for (std::uint64_t draw = RecordHash(record.layout); !simulation.done(); draw >>= 16U) {
    LE_CHECK(std::isfinite(simulation.quality()));
    LE_CHECK(std::ranges::all_of(simulation.score().metrics.values,
                                 [](double metric) { return metric >= 0 && metric <= 1; }));
    const auto action = static_cast<int>(draw % simulation.action_count());
    LE_CHECK(std::isfinite(simulation.Step(action).reward));
  }
  LE_CHECK(simulation.score() == simulation.scorer().Evaluate(simulation.boxes()));
  LE_CHECK(IsUtf8(Feedback(simulation, nullptr)));
}

// In LayoutEnv's own format it is the same layout, bit for bit.
void CheckRoundTrip(const Layout& layout, const Sample& sample) {
  const std::string json = codec::ToJson(sample);
  ReadReport report;
  bool same = false;
  Demand(ScanLayoutBytes("again", json, {Units::kFractions}, report, [&](Record&& again, Sample&&) {
    same = again.layout == layout;
    return Result<>();
  }));
  Demand(same, json);
}

bool Import(std::string_view input, ReadOptions options) {
  options.progress = [](double share) { LE_CHECK(share >= 0 && share <= 1); };
  ReadReport report;
  std::vector<Record> records;
  const auto keep = [&](Record&& record, Sample&& sample) {
    CheckMessage(record.Where());
    if (records.size() < 2) {
      CheckRoundTrip(record.layout, sample);
      for (const Ruleset& ruleset : Rulesets()) CheckPlayable(record, ruleset);
    }
    records.push_back(std::move(record));
    return Result<>();
  };
  const Result<> read = ScanLayoutBytes("input", std::string(input), options, report, keep);
  if (!read) CheckMessage(read.error().Text());
  for (const Problem& problem : report.problems()) CheckMessage(problem.Text());
  if (records.empty()) {
    CheckMessage(report.NothingUsable("input").value().Text());
    return false;
  }
  const Dataset dataset(std::move(records));
  for (const Record& record : dataset.records()) {
    LE_CHECK(dataset.Find(record.layout.id) != nullptr);
    LE_CHECK(dataset.Draw(SplitOf(record), kCustomTask, 0));
  }
  return true;
}

}  // namespace

bool Importers(std::string_view input) {
  const Units stated = input.size() % 2 == 0 ? Units::kPixels : Units::kFractions;
  return Import(input, {}) || Import(input, {.units = stated, .top_level = true});
}

}  // namespace layoutenv::fuzz
