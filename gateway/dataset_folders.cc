#include "gateway/dataset_folders.h"

namespace layoutenv::gateway {

namespace fs = std::filesystem;

DatasetFolders::DatasetFolders(const std::vector<fs::path>& datasets) {
  std::error_code ignored;
  working_directory_ = fs::current_path(ignored);
  for (const fs::path& dataset : datasets) {
    fs::path given = working_directory_ / dataset;
    if (fs::is_regular_file(given, ignored)) given = given.parent_path();
    folders_.push_back({given.lexically_normal(), fs::weakly_canonical(given, ignored)});
  }
}

fs::path DatasetFolders::Resolve(const fs::path& folder) const {
  const fs::path named = (working_directory_ / folder).lexically_normal();
  for (const auto& [given, real] : folders_) {
    const fs::path within = named.lexically_relative(given);
    if (!within.empty() && *within.begin() != "..") return real / within;
  }
  return folder;
}

}  // namespace layoutenv::gateway
