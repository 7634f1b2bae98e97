// Decides which split each layout of a dataset is in, so that no two splits share a layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "dataset/record.h"

namespace layoutenv {

struct SplitAssignment {
  Split split = Split::kTrain;
  // This is false for a record that is in this split only because a copy of it is. Drawing it too
  // would change what the split's seeds draw, and add no layout.
  bool is_drawn = true;
  bool is_shared = false;  // The file names another split for a copy of the layout.
};

// A split that the file names is kept. Any other record is in the split that it hashes to, with two
// exceptions:
//
// - Records with the same id or the same boxes are copies of one layout, and share a split.
// - Where a task would have no layout in a split, one moves there: first to train, then to test and
//   val if the task can spare one. So a task's only layout is in train.
//
// The order of the records does not matter. The planner keeps only a few numbers for each.
class SplitPlanner {
 public:
  void Add(const Record& record);

  // Returns an assignment for each record, in the order in which they were added.
  std::vector<SplitAssignment> Assign() const;

 private:
  struct Entry {
    std::uint64_t hash = 0;  // RecordHash.
    std::uint64_t boxes_hash = 0;
    unsigned tasks = 0;  // A bit for each task that it serves.
    std::optional<Split> named;
  };

  // Returns, for each entry, the index of one entry that stands for all of its copies.
  std::vector<std::size_t> FindCopies() const;

  std::vector<Entry> entries_;
};

}  // namespace layoutenv
