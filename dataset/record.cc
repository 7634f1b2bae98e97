#include "dataset/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/core/hash.h"
#include "common/core/text.h"

namespace layoutenv {

std::string Record::Where() const {
  return fmt::format("{}: {}", Printable(source->path.string()), place);
}

bool Serves(const Record& record, const Task& task) {
  if (task.name == kCustomTask.name) return true;
  if (task.start == StartKind::kNoise &&
      std::ranges::count(kNoiseTasks, record.task, &Task::name) > 0)
    return record.task == task.name;
  const std::size_t count = record.layout.elements.size();
  return std::cmp_greater_equal(count, task.min_elements) &&
         std::cmp_less_equal(count, task.max_elements);
}

std::uint64_t RecordHash(const Layout& layout) {
  if (!layout.id.empty()) return StableHash(layout.id);
  // Few decimals, so that a tool which rewrites the file does not move the layout to another split.
  std::string content = fmt::format("{:.2f} {:.2f}", layout.width, layout.height);
  for (const Element& element : layout.elements) {
    const auto [cx, cy, w, h] = element.box;
    fmt::format_to(std::back_inserter(content), " {:.6f} {:.6f} {:.6f} {:.6f}", cx, cy, w, h);
  }
  return StableHash(content);
}

Split SplitOfHash(std::uint64_t record_hash) {
  const std::uint64_t tenth = record_hash % 10;
  if (tenth < 8) return Split::kTrain;
  return tenth == 8 ? Split::kVal : Split::kTest;
}

}  // namespace layoutenv
