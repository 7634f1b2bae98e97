#include "dataset/dataset.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/core/names.h"
#include "common/core/random.h"
#include "dataset/splits.h"

namespace layoutenv {

Split SplitOf(const Record& record) {
  return record.split ? *record.split : SplitOfHash(RecordHash(record.layout));
}

Dataset::Dataset(std::vector<Record> records)
    : records_(std::move(records)), by_id_(records_.size()) {
  SplitPlanner planner;
  for (const Record& record : records_) planner.Add(record);
  const std::vector<SplitAssignment> assignments = planner.Assign();
  std::vector<std::pair<std::uint64_t, std::size_t>> by_hash;
  by_hash.reserve(records_.size());
  for (std::size_t i = 0; i < records_.size(); ++i) {
    records_[i].split = assignments[i].split;
    if (assignments[i].is_shared) shared_.push_back(i);
    if (assignments[i].is_drawn) by_hash.emplace_back(RecordHash(records_[i].layout), i);
  }
  std::ranges::sort(by_hash);

  const auto add_pools = [&](const Task& task) {
    Pools pools{&task};
    bool any = false;
    for (const auto& [hash, index] : by_hash) {
      const Record& record = records_[index];
      if (!Serves(record, task)) continue;
      any = true;
      pools.by_split[static_cast<std::size_t>(*record.split)].push_back(index);
    }
    if (any) pools_.push_back(std::move(pools));
  };
  std::ranges::for_each(kTasks, add_pools);
  add_pools(kCustomTask);

  std::iota(by_id_.begin(), by_id_.end(), 0);
  std::ranges::sort(by_id_, {}, [&](std::size_t index) {
    return std::pair(std::string_view(records_[index].layout.id), index);
  });
}

std::size_t Dataset::Count(Split split) const {
  return std::ranges::count(records_, split, SplitOf);
}

std::vector<std::string> Dataset::TaskNames(std::optional<Split> split) const {
  std::vector<std::string> names;
  names.reserve(pools_.size());
  for (const Pools& pools : pools_) {
    if (!split || !pools.Of(*split).empty()) names.emplace_back(pools.task->name);
  }
  return names;
}

Result<const Record*> Dataset::Draw(Split split, const Task& task, std::uint64_t seed) const {
  const auto pools =
      std::ranges::find(pools_, task.name, [](const Pools& some) { return some.task->name; });
  if (pools == pools_.end()) {
    return BadField("task",
                    "the dataset has no layout of {} to {} elements for {}; its tasks are {}",
                    task.min_elements, task.max_elements, task.name, Join(TaskNames()));
  }
  const auto& pool = pools->Of(split);
  if (pool.empty()) {
    std::vector<std::string_view> others;
    for (const Split other : {Split::kTrain, Split::kVal, Split::kTest}) {
      if (!pools->Of(other).empty()) others.push_back(Name(other));
    }
    return BadField("split",
                    "the dataset has no layout for {} in {}, only in {}; splits share no layout, "
                    "so add more, or ask for the split {}",
                    task.name, Name(split), Join(others), others.front());
  }
  // A stream of its own, as the same seed also draws the noise.
  constexpr std::uint64_t kRecordStream = 0xDA7A;
  return &records_[Random(seed, kRecordStream).Pick(pool)];
}

const Record* Dataset::Find(std::string_view id) const {
  const auto found = std::ranges::lower_bound(by_id_, id, {}, [&](std::size_t index) {
    return std::string_view(records_[index].layout.id);
  });
  return found != by_id_.end() && records_[*found].layout.id == id ? &records_[*found] : nullptr;
}

}  // namespace layoutenv
