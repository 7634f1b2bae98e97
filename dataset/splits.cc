#include "dataset/splits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "common/core/hash.h"

namespace layoutenv {
namespace splits {
namespace {

constexpr std::size_t kTaskCount = kNoiseTasks.size() + 1;  // The custom task comes last.
// The order in which splits get a layout when there are too few.
constexpr std::array kByNeed = {Split::kTrain, Split::kTest, Split::kVal};

template <class T>
struct BySplit {
  std::array<T, 3> values = {};

  T& operator[](Split split) { return values[static_cast<std::size_t>(split)]; }
  const T& operator[](Split split) const { return values[static_cast<std::size_t>(split)]; }
};

bool HasTask(unsigned tasks, std::size_t task) { return (tasks >> task & 1U) != 0; }

// The same for a copy with other types, text or media, on a larger canvas, with its elements in
// another order, or with its corners rounded to four decimals.
std::uint64_t HashOfBoxes(const Layout& layout) {
  std::uint64_t sum = 0;
  for (const Element& element : layout.elements) {
    const Box& box = element.box;
    // Edges are computed from centres, and that error must not decide a tie.
    const auto rounded = [](double edge) { return std::llround(edge * 1e4 + 1e-6); };
    const std::array corners = {rounded(box.left()), rounded(box.top()), rounded(box.right()),
                                rounded(box.bottom())};
    sum += StableHash({reinterpret_cast<const char*>(corners.data()), sizeof corners});
  }
  return sum;
}

// All copies of one layout.
struct Copies {
  std::uint64_t hash = 0;       // The largest of theirs.
  unsigned tasks = 0;           // Those served by a copy whose split the file does not name.
  BySplit<unsigned> own_tasks;  // Those served by a copy that is named for or hashes to the split.
  BySplit<int> named;
  BySplit<int> hashed;
  bool is_named = false;
  Split split = Split::kTrain;  // Of the copies whose split the file does not name.

  unsigned TasksIn(Split some) const {
    return (some == split ? tasks : 0) | (named[some] > 0 ? own_tasks[some] : 0);
  }
};

// A tie goes to the held-out split, so that results on it stay comparable.
Split Commonest(const BySplit<int>& counts) {
  return std::ranges::max({Split::kTest, Split::kVal, Split::kTrain}, {},
                          [&](Split split) { return counts[split]; });
}

void FillEmptySplits(std::vector<Copies>& layouts) {
  std::array<BySplit<int>, kTaskCount> counts;
  const auto count = [&](const Copies& layout, int change) {
    for (std::size_t task = 0; task < kTaskCount; ++task) {
      for (const Split split : kByNeed) {
        if (HasTask(layout.TasksIn(split), task)) counts[task][split] += change;
      }
    }
  };
  const auto is_spare = [&](const Copies& layout) {
    for (std::size_t task = 0; task < kTaskCount; ++task) {
      if (HasTask(layout.tasks, task) && counts[task][layout.split] < 2) return false;
    }
    return true;
  };
  const auto rank = [&](const Copies& layout) { return std::pair(is_spare(layout), layout.hash); };

  for (const Copies& layout : layouts) count(layout, 1);
  for (const Split empty : kByNeed) {
    for (std::size_t task = 0; task < kTaskCount; ++task) {
      if (counts[task][empty] > 0) continue;
      Copies* chosen = nullptr;
      for (Copies& layout : layouts) {
        if (layout.is_named || !HasTask(layout.tasks, task)) continue;
        const bool is_needed_less =
            std::ranges::find(kByNeed, layout.split) > std::ranges::find(kByNeed, empty);
        if (!is_needed_less && !is_spare(layout)) continue;
        if (chosen == nullptr || rank(layout) > rank(*chosen)) chosen = &layout;
      }
      if (chosen == nullptr) continue;
      count(*chosen, -1);
      chosen->split = empty;
      count(*chosen, 1);
    }
  }
}

}  // namespace
}  // namespace splits

void SplitPlanner::Add(const Record& record) {
  unsigned tasks = 1U << kNoiseTasks.size();
  for (std::size_t task = 0; task < kNoiseTasks.size(); ++task) {
    if (Serves(record, kNoiseTasks[task])) tasks |= 1U << task;
  }
  entries_.push_back(
      {RecordHash(record.layout), splits::HashOfBoxes(record.layout), tasks, record.split});
}

std::vector<std::size_t> SplitPlanner::FindCopies() const {
  std::vector<std::size_t> parents(entries_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  std::unordered_map<std::uint64_t, std::size_t> first_with;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    for (const std::uint64_t hash : {entries_[i].hash, entries_[i].boxes_hash}) {
      const std::size_t other = root(first_with.emplace(hash, i).first->second);
      parents[root(i)] = other;
    }
  }
  for (std::size_t i = 0; i < parents.size(); ++i) parents[i] = root(i);
  return parents;
}

std::vector<SplitAssignment> SplitPlanner::Assign() const {
  const std::vector<std::size_t> group = FindCopies();
  std::vector<splits::Copies> layouts(entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    splits::Copies& layout = layouts[group[i]];
    const Split own = entry.named.value_or(SplitOfHash(entry.hash));
    layout.hash = std::max(layout.hash, entry.hash);
    layout.own_tasks[own] |= entry.tasks;
    if (!entry.named) layout.tasks |= entry.tasks;
    layout.is_named |= entry.named.has_value();
    ++(entry.named ? layout.named : layout.hashed)[own];
    layout.split = splits::Commonest(layout.is_named ? layout.named : layout.hashed);
  }
  splits::FillEmptySplits(layouts);

  std::vector<SplitAssignment> assignments;
  assignments.reserve(entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const splits::Copies& layout = layouts[group[i]];
    const bool follows = !entry.named && SplitOfHash(entry.hash) != layout.split;
    const bool adds_a_task = (entry.tasks & ~layout.own_tasks[layout.split]) != 0;
    const Split split = entry.named.value_or(layout.split);
    assignments.push_back({split, !follows || adds_a_task, split != layout.split});
  }
  return assignments;
}

}  // namespace layoutenv
