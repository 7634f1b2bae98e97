#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/core/random.h"
#include "dataset/dataset.h"

namespace layoutenv {
namespace {

// Records of one design have the same boxes.
Record RecordOfDesign(int design, std::string id, std::string_view task) {
  const Element element{"text", "", {0.5, 0.5, 0.1 + design / 100.0, 0.1}};
  return {.layout = {std::move(id), 9, 9, std::vector(1 + design % 4 * 3, element)},
          .task = std::string(task)};
}

// For each task and split, the widths of the designs that the first seeds draw.
using DrawnWidths = std::map<std::pair<std::string_view, Split>, std::set<double>>;

DrawnWidths DrawWidths(const Dataset& dataset) {
  DrawnWidths drawn;
  for (const Task& task : {kTasks[0], kTasks[1], kTasks[2], kCustomTask}) {
    for (const Split split : {Split::kTrain, Split::kVal, Split::kTest}) {
      for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Result<const Record*> record = dataset.Draw(split, task, seed);
        if (!record) break;
        drawn[{task.name, split}].insert((*record)->layout.elements[0].box.w);
      }
    }
  }
  return drawn;
}

TEST(SplitsTest, AnyDatasetTrainsOnEachOfItsTasksAndSharesNoDesign) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    std::vector<Record> records;
    const int designs = random.Between(1, 20);
    for (int count = random.Between(1, 25); count > 0; --count) {
      const int design = random.Between(1, designs);
      const std::string_view task = random.Chance(0.3) ? random.Pick(kNoiseTasks).name : "";
      records.push_back(RecordOfDesign(design, fmt::format("{}-{}", round, count), task));
    }
    const Dataset dataset(records);
    const DrawnWidths drawn = DrawWidths(dataset);
    std::map<double, Split> split_of;
    for (const auto& [place, widths] : drawn) {
      for (const double width : widths) {
        EXPECT_EQ(split_of.emplace(width, place.second).first->second, place.second);
      }
    }
    // `repair` and `compose` take the splits that the other tasks gave their layouts.
    for (const Task& task : {kTasks[0], kTasks[1], kTasks[2], kCustomTask}) {
      EXPECT_EQ(std::ranges::count(dataset.TaskNames(Split::kTrain), task.name),
                std::ranges::count(dataset.TaskNames(), task.name));
    }
    EXPECT_TRUE(dataset.shared().empty());
    std::ranges::reverse(records);
    EXPECT_EQ(DrawWidths(Dataset(records)), drawn);
  }
}

TEST(SplitsTest, AFileMayPutCopiesInDifferentSplits) {
  std::vector<Record> records(2, RecordOfDesign(1, "a", ""));
  records[0].split = Split::kTrain;
  records[1].split = Split::kTest;
  const Dataset dataset(records);
  EXPECT_EQ(dataset.Count(Split::kTrain), 1);
  EXPECT_EQ(dataset.Count(Split::kTest), 1);
  EXPECT_EQ(dataset.shared(), std::vector<std::size_t>{0});
}

}  // namespace
}  // namespace layoutenv
