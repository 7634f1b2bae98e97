// The two interfaces through which the engine takes designs and media. dataset/ implements both, so
// the engine itself reads no file and decodes no picture.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/episode.h"

namespace layoutenv {

// A finished layout, with the conditions that its dataset gives it.
struct Design {
  Layout layout;                     // Its media paths are ones that ReadMedia finds.
  std::optional<double> noise = {};  // These two are a task list's own.
  std::optional<int> max_steps = {};
  Split split = Split::kTrain;
};

// A dataset as episodes record it.
struct DatasetLabel {
  std::string name;
  std::optional<std::string> digest = {};
};

inline constexpr std::string_view kBuiltinDataset = "builtin";

// Offers named datasets. Each version of the built-in one goes by its own name, too. Any thread may
// call it.
class DesignSource {
 public:
  virtual ~DesignSource() = default;

  virtual Result<DatasetLabel> LabelOf(std::string_view dataset) const = 0;
  // Returns one of the split's layouts for the task, or an error if it has none.
  virtual Result<Design> Draw(std::string_view dataset, Split split, const Task& task,
                              std::uint64_t seed) const = 0;
  // Return the first layout with this id, or the one at this place among the usable ones, from 0.
  virtual Result<Design> RecordById(std::string_view dataset, std::string_view id) const = 0;
  virtual Result<Design> RecordAt(std::string_view dataset, std::size_t index) const = 0;
  // Reads a picture or a saliency map that a layout names.
  virtual Result<std::string> ReadMedia(std::string_view path) const = 0;
};

// Decodes pictures and saliency maps. It may cache them, so only one thread at a time may call it.
class MediaDecoder {
 public:
  using Map = std::shared_ptr<const SaliencyMap>;
  using ReadFile = std::function<Result<std::string>()>;

  virtual ~MediaDecoder() = default;

  // Fails unless the picture decodes. With `estimates` it returns a saliency file for the picture.
  virtual Result<std::string> CheckPicture(const MediaHash& hash, std::string_view bytes,
                                           bool estimates) = 0;
  // Returns null for a setup without saliency. `read` gives the file of `setup.saliency`.
  virtual Result<Map> SaliencyOf(const EpisodeSetup& setup, const ReadFile& read) = 0;
};

}  // namespace layoutenv
