#include "common/core/health.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <optional>

#include "common/core/files.h"
#include "common/core/log.h"

namespace layoutenv::health {
namespace {

constexpr std::chrono::seconds kRefreshPeriod{1};
constexpr std::chrono::seconds kStaleAfter{10};

class KeptFile {
 public:
  KeptFile(Part part, std::filesystem::path path) : part_(part), path_(std::move(path)) {}
  KeptFile(const KeptFile&) = delete;
  KeptFile& operator=(const KeptFile&) = delete;
  ~KeptFile() { Remove(); }

  Part part() const { return part_; }

  Result<> Touch() const {
    const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644));
    if (file && futimens(file.get(), nullptr) == 0) return {};
    return BadRequest("cannot write the health file {}: {}", path_.string(), SystemMessage(errno));
  }
  void Remove() const { unlink(path_.c_str()); }

  void Update(bool healthy) {
    if (!healthy) {
      if (std::exchange(touched_, std::nullopt)) Remove();
      return;
    }
    const auto now = std::chrono::steady_clock::now();
    if (touched_ && now - *touched_ < kRefreshPeriod) return;
    touched_ = now;
    const Result<> touched = Touch();
    if (!std::exchange(failing_, !touched) && failing_) log::Error("{}", touched.error().Text());
  }

 private:
  Part part_;
  std::filesystem::path path_;
  std::optional<std::chrono::steady_clock::time_point> touched_;
  bool failing_ = false;
};

std::optional<KeptFile>& Kept() {
  static std::optional<KeptFile> kept;
  return kept;
}

}  // namespace

Result<> KeepFile(Part part, const std::filesystem::path& file) {
  struct stat found{};
  if (lstat(file.c_str(), &found) == 0 && (!S_ISREG(found.st_mode) || found.st_size > 0)) {
    return BadRequest("{} cannot be the health file: it exists, and is not an empty file",
                      file.string());
  }
  const KeptFile& kept = Kept().emplace(part, file);
  LE_TRY(kept.Touch());
  kept.Remove();
  return {};
}

void Report(Part part, bool healthy) {
  if (Kept() && Kept()->part() == part) Kept()->Update(healthy);
}

Result<> CheckFile(const std::filesystem::path& file) {
  std::error_code error;
  const auto touched = std::filesystem::last_write_time(file, error);
  if (error) {
    return Fail(ErrorCode::kUnavailable,
                "{}: {}; its server is not running, or is a worker that has joined no broker",
                file.string(), error.message());
  }
  const auto age = std::chrono::floor<std::chrono::seconds>(
      std::filesystem::file_time_type::clock::now() - touched);
  if (age < kStaleAfter) return {};
  return Fail(ErrorCode::kUnavailable, "{} is {} s old; its server is stuck, or was killed",
              file.string(), age.count());
}

}  // namespace layoutenv::health
