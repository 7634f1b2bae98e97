// A Dataset owns records, assigns each to a split, and indexes them for drawing. It is immutable,
// so any thread may read it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "dataset/record.h"

namespace layoutenv {

// Returns the split that the record names, or else hashes to. A Dataset's records all name theirs.
Split SplitOf(const Record& record);

class Dataset {
 public:
  explicit Dataset(std::vector<Record> records);

  const std::vector<Record>& records() const { return records_; }
  // Returns the indices of records for which the file puts a copy in another split.
  const std::vector<std::size_t>& shared() const { return shared_; }
  std::size_t Count(Split split) const;
  // Returns the tasks that have a layout in the split, or in any split if none is given.
  std::vector<std::string> TaskNames(std::optional<Split> split = {}) const;

  // Picks one of the split's records for the task by the seed. FindTask must know the task.
  Result<const Record*> Draw(Split split, const Task& task, std::uint64_t seed) const;
  // Returns the first record with this id, or null.
  const Record* Find(std::string_view id) const;

 private:
  // Holds the indices of the records that serve one task, in the order of their hashes.
  struct Pools {
    const Task* task;
    std::array<std::vector<std::size_t>, 3> by_split = {};

    const std::vector<std::size_t>& Of(Split split) const {
      return by_split[static_cast<std::size_t>(split)];
    }
  };

  std::vector<Record> records_;
  std::vector<Pools> pools_;  // Omits tasks without records. The custom task comes last.
  std::vector<std::size_t> by_id_;
  std::vector<std::size_t> shared_;
};

}  // namespace layoutenv
