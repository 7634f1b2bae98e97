#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "dataset/record.h"

namespace layoutenv {

// Of a record of a Dataset, its split. Of any other, the one that it names or hashes to.
Split SplitOf(const Record& record);

// Records, each in its split, indexed for drawing. Immutable, so any thread may read it.
class Dataset {
 public:
  explicit Dataset(std::vector<Record> records);

  const std::vector<Record>& records() const { return records_; }
  // The indices of records that have a copy in another split, because the file says so.
  const std::vector<std::size_t>& shared() const { return shared_; }
  std::size_t Count(Split split) const;
  // The tasks with a layout in the split, or in any.
  std::vector<std::string> TaskNames(std::optional<Split> split = {}) const;

  // As Catalog::Draw. Needs a task that FindTask knows.
  Result<const Record*> Draw(Split split, const Task& task, std::uint64_t seed) const;
  // The first with this id, or null.
  const Record* Find(std::string_view id) const;

 private:
  // Indices of the records that serve one task, in the order of their hashes.
  struct Pools {
    const Task* task;
    std::array<std::vector<std::size_t>, 3> by_split = {};

    const std::vector<std::size_t>& Of(Split split) const {
      return by_split[static_cast<std::size_t>(split)];
    }
  };

  std::vector<Record> records_;
  std::vector<Pools> pools_;  // Only tasks with any record; the custom one comes last.
  std::vector<std::size_t> by_id_;
  std::vector<std::size_t> shared_;
};

}  // namespace layoutenv
