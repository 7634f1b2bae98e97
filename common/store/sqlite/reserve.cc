#include "common/store/sqlite/reserve.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "common/store/sqlite/files.h"

namespace layoutenv::store::sqlite {

bool KeepReserve(const fs::path& folder) {
  constexpr std::uintmax_t kNothingLeft = 64U << 10U;
  constexpr std::uintmax_t kRoomToGoOn = 1U << 20U;
  std::error_code error;
  const fs::space_info disk = fs::space(folder, error);
  if (error || disk.capacity == 0) return true;
  const fs::path path = folder / kReserveName;
  if (fs::file_size(path, error) > 0 && !error) return disk.available > kNothingLeft;

  const std::uintmax_t size = std::min<std::uintmax_t>(kReserveBytes, disk.capacity / 4);
  if (disk.available < size + kRoomToGoOn) return false;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  const int failure = file ? posix_fallocate(file.get(), 0, static_cast<off_t>(size)) : errno;
  if (failure != 0) ReleaseReserve(folder);
  return !IsLackOfSpace(failure);
}

bool ReleaseReserve(const fs::path& folder) {
  std::error_code ignored;
  return fs::remove(folder / kReserveName, ignored);
}

}  // namespace layoutenv::store::sqlite
