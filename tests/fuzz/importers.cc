// The input is a layout file of any format. A mutated ZIP archive only fails its checksums, so a
// deck may also be given unpacked: the line "PARTS", then for each part a line with its name and
// a line with its XML. What is read must be playable under every ruleset, and must come back bit
// for bit from LayoutEnv's own format.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "common/codec/json.h"
#include "dataset/dataset.h"
#include "dataset/formats/format.h"
#include "dataset/formats/pptx/writer.h"
#include "dataset/formats/pptx/zip_archive.h"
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

// The writer moves and shrinks a slide's shapes, or says why not, and its copy is still a deck.
void CheckEditable(std::string_view deck, const Record& record) {
  formats::pptx::SlideEdit edit{record.place, record.layout.Boxes(), record.layout.Boxes()};
  for (Box& box : edit.after) {
    box.cx += 0.01;
    if (deck.size() % 2 == 0) box.h /= 2;
  }
  const Result<std::string> copy = formats::pptx::EditDeck(deck, {&edit, 1});
  if (!copy) {
    CheckMessage(copy.error().Text());
    return;
  }
  ReadReport report;
  Demand(ScanLayoutBytes("copy", *copy, {}, report, [](Record&&, Sample&&) { return Result<>(); }));
}

std::string PackedIfParts(std::string_view input) {
  constexpr std::string_view kMark = "PARTS\n";
  if (!input.starts_with(kMark)) return std::string(input);
  std::istringstream lines{std::string(input.substr(kMark.size()))};
  formats::pptx::ZipEntries parts;
  for (std::string name; std::getline(lines, name);) std::getline(lines, parts[name]);
  return formats::pptx::WithEntries("", parts).value_or("");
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
      if (record.source->format == formats::kPptx.name) CheckEditable(input, record);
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
  const std::string file = PackedIfParts(input);
  return Import(file, {}) || Import(file, {.units = stated, .top_level = true});
}

}  // namespace layoutenv::fuzz
