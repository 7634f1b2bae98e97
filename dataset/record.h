// A Record is a layout as read from a file, with what the file says about it. It is a plain value.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dataset/media_folders.h"
#include "engine/layout.h"
#include "engine/task.h"

namespace layoutenv {

inline constexpr std::string_view kOwnFormat = "layoutenv";

// Describes the file that records came from. Its records share ownership of it.
struct RecordSource {
  std::filesystem::path path;    // As the user named it.
  std::filesystem::path folder;  // Absolute. Media paths start here.
  MediaFolders media;
  std::string_view format = kOwnFormat;  // Its name in the table of formats.
};

// Holds the keys of a LayoutEnv file that this program does not know, with their values as
// MessagePack, so that they can be written out again.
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
  std::optional<Split> split = {};  // The file may name one. A Dataset always sets it.
  int dropped_elements = 0;         // Boxes that no layout can hold. They still lower validity.
  OwnKeys own_keys = {};
  // If there are further maps here, a pixel's saliency is the largest that any map gives it.
  std::vector<std::string> other_saliency_paths = {};

  // Returns the file and the place, for use in messages.
  std::string Where() const;
};

// A task list's entry serves the task that it names; any other layout, the task that its number of
// elements fits. Every layout serves the custom task.
bool Serves(const Record& record, const Task& task);

// Hashes the layout's id or, without one, its canvas and boxes. The hash must never change.
std::uint64_t RecordHash(const Layout& layout);

// Assigns 80% of hashes to train, 10% to val and 10% to test.
Split SplitOfHash(std::uint64_t record_hash);

}  // namespace layoutenv
