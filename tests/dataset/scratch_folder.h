#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

#include "common/core/files.h"
#include "tests/support/results.h"

namespace layoutenv {

// A folder for one test's files.
class ScratchFolder {
 public:
  std::filesystem::path operator/(const std::filesystem::path& name) const {
    return folder_.path() / name;
  }

  std::filesystem::path Write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path path = *this / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;  // WriteFile would wait for the disk.
    return path;
  }

 private:
  TemporaryFolder folder_ = Must(TemporaryFolder::Create());
};

}  // namespace layoutenv
