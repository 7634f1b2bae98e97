// Translates a folder that a client names into a path that workers can find. Whether the path may
// be read is for the workers to decide.
#pragma once

#include <filesystem>
#include <vector>

namespace layoutenv::gateway {

// It reads the disk only in its constructor, and is then immutable, so any thread may call it.
class DatasetFolders {
 public:
  // Takes the fleet's --dataset arguments, as far as they are known here.
  explicit DatasetFolders(const std::vector<std::filesystem::path>& datasets);

  // Returns the real path of `folder` if, relative to the working directory, it lies in a dataset's
  // folder. Any other is returned unchanged, and workers look for it in each dataset's folder.
  std::filesystem::path Resolve(const std::filesystem::path& folder) const;

 private:
  struct Folder {
    std::filesystem::path given;
    std::filesystem::path real;
  };

  std::filesystem::path working_directory_;
  std::vector<Folder> folders_;
};

}  // namespace layoutenv::gateway
