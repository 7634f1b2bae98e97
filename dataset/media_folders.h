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

// The folders that pictures and saliency maps may be read from. Datasets and requests come from
// strangers, so the paths in them reach nothing else. Any thread may call the const functions.
class MediaFolders {
 public:
  // Returns the folder's absolute path, without links.
  Result<std::filesystem::path> Add(const std::filesystem::path& folder);

  // The regular file that `path` names, starting from `base`, which is absolute and without links.
  // Fails with kForbidden if "..", an absolute path or a link leads out of the folders, whether or
  // not anything is there, and with kNotFound for a missing file.
  Result<std::filesystem::path> Locate(const std::filesystem::path& base,
                                       std::string_view path) const;

  // The bytes of that file, up to kMaxMediaBytes.
  Result<std::string> Read(const std::filesystem::path& base, std::string_view path) const;

  // Needs an absolute path without "..".
  bool Contain(const std::filesystem::path& path) const;

  std::span<const std::filesystem::path> folders() const { return folders_; }

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace layoutenv
