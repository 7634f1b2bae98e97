#include "cli/origin.h"

#include <sys/xattr.h>

#include <algorithm>
#include <array>

#include "cli/store_files.h"
#include "common/codec/json.h"
#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOriginAttribute = "user.layoutenv.origin";
// On ext4 a file's attributes share one block of 4 KiB, so a mark names only the first inputs.
constexpr std::size_t kMostMarkedInputs = 16;

using OriginMark = std::map<std::string, std::vector<std::string>>;

// Inputs are named from the target's folder, so that a project may move as a whole.
OriginMark ToMark(const Origin& origin, const fs::path& target) {
  OriginMark mark = {{"command", {origin.command}}};
  for (const fs::path& input : origin.inputs) {
    std::error_code ignored;
    // A pipe's real path is new each time.
    const fs::path name = fs::is_other(input, ignored)
                              ? input
                              : RealPath(input).lexically_relative(target.parent_path());
    mark["input"].push_back(Printable(name.string()));
  }
  for (const auto& [name, value] : origin.choices) mark[name] = {Printable(value)};
  return mark;
}

}  // namespace

void Origin::Mark(int file, const fs::path& target) const {
  OriginMark mark = ToMark(*this, target);
  mark["input"].resize(std::min(inputs.size(), kMostMarkedInputs));
  const std::string json = codec::ToJson(mark);
  fsetxattr(file, kOriginAttribute, json.data(), json.size(), 0);
}

std::optional<std::string> Origin::DifferenceFrom(const fs::path& target) const {
  std::array<char, 8192> json{};
  const ssize_t size = getxattr(target.c_str(), kOriginAttribute, json.data(), json.size());
  if (size < 0) return std::nullopt;
  Result<OriginMark> theirs =
      codec::FromJson<OriginMark>({json.data(), static_cast<std::size_t>(size)});
  if (!theirs) return std::nullopt;
  for (const auto& [name, ours] : ToMark(*this, target)) {
    if (ours.front() == kAll) continue;
    for (const std::string& value : (*theirs)[name]) {
      if (std::ranges::find(ours, value) == ours.end()) return name + ' ' + Printable(value);
    }
  }
  return "";
}

}  // namespace layoutenv::cli
