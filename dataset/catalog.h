// The datasets that a server offers, and the folders that it may read media from.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"
#include "common/layout/layout.h"
#include "common/layout/task.h"

namespace layoutenv {

inline constexpr std::string_view kBuiltinDataset = "builtin";

struct DatasetInfo {
  std::string name;
  // Counts of layouts. The built-in dataset is unlimited, and has none.
  std::optional<std::size_t> size = {};
  std::optional<std::size_t> train = {};
  std::optional<std::size_t> val = {};
  std::optional<std::size_t> test = {};
  std::vector<std::string> tasks = {};  // Those that it has layouts for.
  std::optional<std::size_t> most_elements = {};
  std::optional<std::string> digest = {};    // Changes with its layouts, but not with their order.
  std::vector<std::string> test_tasks = {};  // Those of `tasks` with a layout in the test split.

  static void Fields(auto& self, auto& field) {
    field("name", self.name);
    field("size", self.size);
    field("train", self.train);
    field("val", self.val);
    field("test", self.test);
    field("tasks", self.tasks);
    field("test_tasks", self.test_tasks);
    field("most_elements", self.most_elements);
    field("digest", self.digest);
  }
};

struct Drawn {
  Layout layout;                     // Its media paths are ones that ReadMedia finds.
  std::optional<double> noise = {};  // These two are a task list's own.
  std::optional<int> max_steps = {};
  Split split = Split::kTrain;
};

// Immutable, so any thread may call it. Copies share the datasets.
class Catalog {
 public:
  // Each path is a layout file, or a folder of layout files and media. Records that cannot be used
  // are left out with a warning in the log; a file named here that has no other is an error.
  static Result<Catalog> Open(const std::vector<std::filesystem::path>& paths);

  // The built-in one first, then the others in the order of the paths.
  std::span<const DatasetInfo> datasets() const;

  // By name, by the name of its file, or by that of a folder that holds no other. "" is built in.
  Result<const DatasetInfo*> Find(std::string_view dataset) const;

  // One of the split's layouts for the task, or an error if it has none. The order of the file does
  // not matter.
  Result<Drawn> Draw(std::string_view dataset, Split split, const Task& task,
                     std::uint64_t seed) const;

  // The first layout with this id, or the one at this place among the usable ones, from 0.
  Result<Drawn> RecordById(std::string_view dataset, std::string_view id) const;
  Result<Drawn> RecordAt(std::string_view dataset, std::size_t index) const;

  // A path from a drawn layout, or one that starts in any of the folders. It reaches nothing
  // outside them: see MediaFolders. A record's several saliency maps come as one file.
  Result<std::string> ReadMedia(std::string_view path) const;

 private:
  struct Contents;
  explicit Catalog(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace layoutenv
