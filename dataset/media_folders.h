// MediaFolders lists the folders that pictures and saliency maps may be read from. Datasets and
// requests are untrusted, so their paths must reach nothing else. Any thread may call the const
// functions.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"

namespace layoutenv {

inline constexpr std::size_t kMaxMediaBytes = std::size_t{32} << 20U;

class MediaFolders {
 public:
  // Returns the folder's absolute path, without links.
  Result<std::filesystem::path> Add(const std::filesystem::path& folder);

  // Returns the regular file that `path` names, relative to `base`, an absolute path without links.
  // Fails with kForbidden if "..", an absolute path or a link leads out of the folders, whether or
  // not anything is there, and with kNotFound for a missing file.
  Result<std::filesystem::path> Locate(const std::filesystem::path& base,
                                       std::string_view path) const;

  // Reads the file that Locate finds, which may have up to kMaxMediaBytes.
  Result<std::string> Read(const std::filesystem::path& base, std::string_view path) const;

  // Whether the path, which must be absolute and without "..", lies in one of the folders.
  bool Contain(const std::filesystem::path& path) const;

  std::span<const std::filesystem::path> folders() const { return folders_; }

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace layoutenv
