#include "common/store/sqlite/reserve.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "common/store/sqlite/files.h"

namespace layoutenv::store::sqlite {
namespace {

// In bytes. A disk that does not tell its size has no reserve.
struct ReserveState {
  std::int64_t held = 0;
  std::int64_t whole = 0;
  std::int64_t free_on_disk = INT64_MAX;
};

ReserveState ReadReserve(const fs::path& folder) {
  std::error_code error;
  const fs::space_info disk = fs::space(folder, error);
  if (error || disk.capacity == 0) return {};
  const std::uintmax_t held = fs::file_size(folder / kReserveName, error);
  return {error ? 0 : static_cast<std::int64_t>(held),
          static_cast<std::int64_t>(std::min<std::uintmax_t>(kReserveBytes, disk.capacity / 4)),
          static_cast<std::int64_t>(std::min<std::uintmax_t>(disk.available, INT64_MAX))};
}

}  // namespace

bool KeepReserve(const fs::path& folder) {
  constexpr std::int64_t kNothingLeft = 64 << 10;
  constexpr std::int64_t kRoomToGoOn = 1 << 20;
  const auto [held, whole, free_on_disk] = ReadReserve(folder);
  if (held >= whole) return free_on_disk > kNothingLeft;
  if (free_on_disk < whole - held + kRoomToGoOn) return false;
  const fs::path path = folder / kReserveName;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file) return !IsLackOfSpace(errno);
  if (held == 0) ShareLike(ShardPath(folder, 0), path);
  return !IsLackOfSpace(posix_fallocate(file.get(), 0, whole));
}

void ReleaseReserve(const fs::path& folder, Purpose purpose) {
  constexpr std::int64_t kForReader = 256 << 10;
  const auto [held, whole, free_on_disk] = ReadReserve(folder);
  std::int64_t kept = 0;
  if (purpose == Purpose::kReading) kept = std::max<std::int64_t>(held - kForReader, 0);
  if (purpose == Purpose::kWriting) kept = std::min(held, whole / 2);
  const Descriptor file(open((folder / kReserveName).c_str(), O_WRONLY | O_NOFOLLOW | O_CLOEXEC));
  if (file) std::ignore = ftruncate(file.get(), kept);
}

}  // namespace layoutenv::store::sqlite
