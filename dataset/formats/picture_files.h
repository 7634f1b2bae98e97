// Finds the background and the saliency maps of a layout that a PKU or COCO file names by its
// picture. No file is opened.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "dataset/reader.h"

namespace layoutenv::formats {

// Paths start in the source's folder, or are absolute. In a folder that the options give, a file
// that is missing is still named, so that whoever reads it gets an error.
struct PictureFiles {
  std::optional<std::filesystem::path> background;
  std::vector<std::filesystem::path> maps;
};

PictureFiles FindPictureFiles(const std::filesystem::path& picture, const RecordSource& source,
                              const ReadOptions& options);

}  // namespace layoutenv::formats
