#include "cli/origin.h"

#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "common/codec/json.h"
#include "common/core/files.h"
#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOriginAttribute = "user.layoutenv.origin";
// On ext4 a file's attributes share one block of 4 KiB, so a mark names only the first inputs.
constexpr std::size_t kMostMarkedInputs = 16;

using OriginMark = std::map<std::string, std::vector<std::string>>;

bool IsPipe(const fs::path& input) {
  std::error_code ignored;
  return fs::is_other(input, ignored);
}

// Inputs are named from the target's folder, so that a project may move as a whole.
OriginMark ToMark(const Origin& origin, const fs::path& target) {
  OriginMark mark = {{"command", {origin.command}}};
  for (const fs::path& input : origin.inputs) {
    // A pipe's real path is new each time.
    const fs::path name =
        IsPipe(input) ? input : RealPath(input).lexically_relative(target.parent_path());
    mark["input"].push_back(Printable(name.string()));
  }
  for (const auto& [name, value] : origin.choices) mark[name] = {Printable(value)};
  return mark;
}

// A mark stays when another program writes over the file, but these do not.
std::vector<std::string> SizeAndTime(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return {};
  return {std::to_string(status.st_size), std::to_string(status.st_mtime)};
}

fs::path MarkFileOf(const fs::path& target) {
  return target.parent_path() / fmt::format(".{}.origin", target.filename().string());
}

Result<OriginMark> ReadMark(const fs::path& target) {
  std::array<char, 8192> json{};
  const ssize_t size = getxattr(target.c_str(), kOriginAttribute, json.data(), json.size());
  if (size >= 0) return codec::FromJson<OriginMark>({json.data(), static_cast<std::size_t>(size)});
  const std::string beside = LE_TRY(ReadFile(MarkFileOf(target), json.size()));
  return codec::FromJson<OriginMark>(beside);
}

}  // namespace

void Origin::Mark(const fs::path& file, const fs::path& target) const {
  OriginMark mark = ToMark(*this, target);
  mark["input"].resize(std::min(inputs.size(), kMostMarkedInputs));
  mark["written"] = SizeAndTime(file);
  const std::string json = codec::ToJson(mark);
  const bool failed = setxattr(file.c_str(), kOriginAttribute, json.data(), json.size(), 0) != 0;
  if (failed && errno == ENOTSUP) std::ofstream(MarkFileOf(target)) << json;
}

std::optional<std::string> Origin::DifferenceFrom(const fs::path& target) const {
  Result<OriginMark> theirs = ReadMark(target);
  if (!theirs) return std::nullopt;
  for (const auto& [name, ours] : ToMark(*this, target)) {
    if (ours.front() == kAll) continue;
    for (const std::string& value : (*theirs)[name]) {
      if (std::ranges::find(ours, value) == ours.end()) return name + ' ' + Printable(value);
    }
  }
  const bool is_changed = (*theirs)["written"] != SizeAndTime(target);
  if (is_changed || std::ranges::any_of(inputs, IsPipe)) return std::nullopt;
  return "";
}

}  // namespace layoutenv::cli
