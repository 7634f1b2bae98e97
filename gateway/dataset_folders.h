#pragma once

#include <filesystem>
#include <vector>

namespace layoutenv::gateway {

// Spells a client's folder so that workers find it. Reads the disk only when it is made: what a
// path may reach is for the workers to decide.
class DatasetFolders {
 public:
  // The fleet's --dataset arguments, as far as they are known here.
  explicit DatasetFolders(const std::vector<std::filesystem::path>& datasets);

  // The real path of a folder that, seen from the working directory, is in a dataset's. Any other
  // stays as it is, and workers look for it inside each dataset's folder.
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
