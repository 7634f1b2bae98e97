#include "dataset/dataset.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/core/names.h"
#include "common/core/random.h"

namespace layoutenv {

Split SplitOf(const Record& record) {
  return record.split ? *record.split : SplitOfHash(RecordHash(record.layout));
}

bool Serves(const Record& record, const Task& task) {
  if (task.name == kCustomTask.name) return true;
  if (std::ranges::count(kTasks, record.task, &Task::name) > 0) return record.task == task.name;
  const std::size_t count = record.layout.elements.size();
  return std::cmp_greater_equal(count, task.min_elements) &&
         std::cmp_less_equal(count, task.max_elements);
}

Dataset::Dataset(std::vector<Record> records)
    : records_(std::move(records)), by_id_(records_.size()) {
  std::vector<std::pair<std::uint64_t, std::size_t>> by_hash;
  by_hash.reserve(records_.size());
  for (const Record& record : records_)
    by_hash.emplace_back(RecordHash(record.layout), by_hash.size());
  std::ranges::sort(by_hash);

  const auto add_pools = [&](const Task& task) {
    Pools pools{&task};
    bool any = false;
    for (const auto& [hash, index] : by_hash) {
      const Record& record = records_[index];
      if (!Serves(record, task)) continue;
      any = true;
      const Split split = record.split.value_or(SplitOfHash(hash));
      pools.by_split[static_cast<std::size_t>(split)].push_back(index);
      if (!record.split) pools.lendable.push_back(index);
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
  return pools_.empty() ? 0 : pools_.back().Of(split).size();
}

std::vector<std::string> Dataset::TaskNames() const {
  std::vector<std::string> names;
  names.reserve(pools_.size());
  for (const Pools& pools : pools_) names.emplace_back(pools.task->name);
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
  const auto& pool = pools->Of(split).empty() ? pools->lendable : pools->Of(split);
  if (pool.empty()) {
    std::vector<std::string_view> others;
    for (const Split other : {Split::kTrain, Split::kVal, Split::kTest}) {
      if (!pools->Of(other).empty()) others.push_back(Name(other));
    }
    return BadField("split", "the dataset has no layout for {} in {}, only in {}", task.name,
                    Name(split), Join(others));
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
