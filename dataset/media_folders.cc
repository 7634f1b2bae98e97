#include "dataset/media_folders.h"

#include <algorithm>
#include <climits>

#include "common/core/files.h"
#include "common/core/text.h"

namespace layoutenv {

namespace fs = std::filesystem;

Result<fs::path> MediaFolders::Add(const fs::path& folder) {
  std::error_code error;
  fs::path real = fs::canonical(folder.empty() ? "." : folder, error);
  if (error || !fs::is_directory(real, error)) {
    return Fail(ErrorCode::kNotFound, "{} is not a folder", Printable(folder.string()));
  }
  if (std::ranges::find(folders_, real) == folders_.end()) folders_.push_back(real);
  return real;
}

bool MediaFolders::Contain(const fs::path& path) const {
  return std::ranges::any_of(folders_, [&](const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
  });
}

Result<fs::path> MediaFolders::Locate(const fs::path& base, std::string_view path) const {
  if (path.empty() || path.size() >= PATH_MAX || path.find('\0') != std::string_view::npos) {
    return BadRequest("{} is not a path", Quote(path));
  }
  const fs::path named = (base / path).lexically_normal();
  if (!Contain(named)) {
    return Fail(ErrorCode::kForbidden,
                "{} is outside the dataset's folders; move it into one, or add its folder with "
                "--media (for a server, --dataset)",
                Quote(path));
  }
  std::error_code error;
  fs::path real = fs::weakly_canonical(named, error);
  // What is still a link points at nothing.
  std::error_code absent;
  if (!error && (!Contain(real) || fs::is_symlink(real, absent))) {
    return Fail(ErrorCode::kForbidden, "{} is a link to nothing inside the dataset's folders",
                Quote(path));
  }
  if (error) return BadRequest("cannot read {}: {}", Quote(path), error.message());
  const fs::file_status status = fs::status(real, error);
  if (!fs::exists(status))
    return Fail(ErrorCode::kNotFound,
                "{} does not exist; a path is relative to its layout's file, or in a request to a "
                "--dataset folder",
                Quote(path));
  // Reading a pipe or a device might never end.
  if (!fs::is_regular_file(status)) return BadRequest("{} is not a regular file", Quote(path));
  return real;
}

Result<std::string> MediaFolders::Read(const fs::path& base, std::string_view path) const {
  return ReadFile(LE_TRY(Locate(base, path)), kMaxMediaBytes);
}

}  // namespace layoutenv
