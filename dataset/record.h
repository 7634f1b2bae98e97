// A layout as read from a file, with what the file says about it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/layout/layout.h"
#include "common/layout/task.h"
#include "dataset/media_folders.h"

namespace layoutenv {

enum class FileFormat : std::uint8_t { kLayoutEnv, kPku, kCoco, kCgl, kRico };
constexpr auto Names(FileFormat) {
  return std::to_array<std::string_view>({"layoutenv", "pku", "coco", "cgl", "rico"});
}

// The file that records came from.
struct RecordSource {
  std::filesystem::path path;    // As the user named it.
  std::filesystem::path folder;  // Absolute. Media paths start here.
  MediaFolders media;
  FileFormat format = FileFormat::kLayoutEnv;
};

// Keys of a LayoutEnv file that mean nothing here, with their values as MessagePack. They are
// written out again.
struct OwnKeys {
  using Entries = std::vector<std::pair<std::string, std::string>>;

  Entries of_layout;
  std::vector<Entries> of_elements;  // Empty if no element has any.
};

struct Record {
  Layout layout;  // Its media paths are as the file has them.
  std::shared_ptr<const RecordSource> source = {};
  std::string place = {};  // Where in the file, such as "line 12".
  std::string task = {};   // The next three come from a task list.
  std::optional<double> noise = {};
  std::optional<int> max_steps = {};
  std::optional<Split> split = {};  // Where the file names one. A Dataset sets all.
  int dropped_elements = 0;         // Boxes that no layout can hold. They still lower validity.
  OwnKeys own_keys = {};
  // Maps besides the layout's own. Its saliency is then the largest of them all at each pixel.
  std::vector<std::string> other_saliency_paths = {};

  // The file and the place, for messages.
  std::string Where() const;
};

// A task list's entry serves the task that it names; any other layout, the task that its number of
// elements fits. Every layout serves the custom task.
bool Serves(const Record& record, const Task& task);

// Depends on the layout's id or, without one, on its canvas and boxes. Must never change.
std::uint64_t RecordHash(const Layout& layout);

// 80% train, 10% val, 10% test.
Split SplitOfHash(std::uint64_t record_hash);

}  // namespace layoutenv
