#pragma once

#include <filesystem>
#include <vector>

namespace layoutenv::cli {

// Creates what is missing of a folder's path, and removes it again if it stays empty.
class OutputFolder {
 public:
  explicit OutputFolder(const std::filesystem::path& folder) {
    std::filesystem::path reached;
    std::error_code error;  // Creating the file reports it.
    for (const std::filesystem::path& part : folder) {
      reached /= part;
      if (std::filesystem::create_directory(reached, error))
        created_.insert(created_.begin(), reached);
    }
  }
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder() {
    std::error_code not_empty;
    for (const std::filesystem::path& folder : created_) std::filesystem::remove(folder, not_empty);
  }

 private:
  std::vector<std::filesystem::path> created_;  // The innermost first.
};

}  // namespace layoutenv::cli
