// A Catalog holds the datasets that a server offers, and the folders that it may read media from.
// It is where the engine gets its designs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/sources.h"

namespace layoutenv {

struct DatasetInfo {
  std::string name;
  // These count layouts. The built-in dataset is unlimited, and has no counts.
  std::optional<std::size_t> size = {};
  std::optional<std::size_t> train = {};
  std::optional<std::size_t> val = {};
  std::optional<std::size_t> test = {};
  std::vector<std::string> tasks = {};  // Names the tasks that it has layouts for.
  std::optional<std::size_t> most_elements = {};
  std::optional<std::string> digest = {};    // Changes with its layouts, but not with their order.
  std::vector<std::string> test_tasks = {};  // Names the tasks with a layout in the test split.

  LE_FIELDS(name, size, train, val, test, tasks, test_tasks, most_elements, digest);
};

// A catalog is immutable, so any thread may call it. Copies share the datasets.
class Catalog final : public DesignSource {
 public:
  // Each path is a layout file, or a folder of layout files and media. Records that cannot be used
  // are left out with a warning in the log; a file named here that has no other is an error.
  static Result<Catalog> Open(const std::vector<std::filesystem::path>& paths);

  // Lists the built-in dataset first, and then the others in the order of the paths.
  std::span<const DatasetInfo> datasets() const;

  // Finds a dataset by its name, or by that of its file or folder if unique. "" is the built-in.
  Result<const DatasetInfo*> Find(std::string_view dataset) const;

  Result<DatasetLabel> LabelOf(std::string_view dataset) const override;
  // What a seed draws does not depend on the order of the file.
  Result<Design> Draw(std::string_view dataset, Split split, const Task& task,
                      std::uint64_t seed) const override;
  Result<Design> RecordById(std::string_view dataset, std::string_view id) const override;
  Result<Design> RecordAt(std::string_view dataset, std::size_t index) const override;
  // Takes a path from a drawn layout, or one that starts in any of the folders. It reaches nothing
  // outside them, and beside a dataset that was given as a file only what some layout names. A
  // record's several saliency maps come as one file.
  Result<std::string> ReadMedia(std::string_view path) const override;

 private:
  struct Contents;
  explicit Catalog(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace layoutenv
