#include "worker/scratch_file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "common/core/log.h"

namespace layoutenv::worker {
namespace {

// Extents lie this far apart, so any fits where another was. The gaps take no room.
constexpr std::size_t kExtentSpacing = std::size_t{128} << 20U;
// The file leaves this much of the disk free, and as much again as it holds.
constexpr std::size_t kLeastFreeBytes = std::size_t{1} << 30U;

Descriptor CreateNamelessFile() {
  const char* const chosen = secure_getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != 0 ? chosen : "/var/tmp";
  std::string path = folder + "/layoutenv-XXXXXX";
  Descriptor file(mkostemp(path.data(), O_CLOEXEC));
  if (file) unlink(path.c_str());
  struct statfs disk = {};
  if (file && fstatfs(file.get(), &disk) == 0 && disk.f_type != TMPFS_MAGIC) {
    // Reads are small and scattered.
    posix_fadvise(file.get(), 0, 0, POSIX_FADV_RANDOM);
    return file;
  }
  log::Warning(
      "the saliency maps in play exceed --cache-mib, and {} is not a writable folder on a disk; "
      "set TMPDIR to one, or steps will be slow",
      folder);
  return Descriptor();
}

}  // namespace

bool ScratchFile::HasRoomFor(std::size_t size) {
  if (size > kExtentSpacing || used_ + size > limit_) return false;
  if (!file_) file_ = CreateNamelessFile();
  struct statfs disk = {};
  return *file_ && fstatfs(file_->get(), &disk) == 0 &&
         disk.f_bavail * disk.f_frsize >= kLeastFreeBytes + used_ + 2 * size;
}

std::optional<ScratchFile::Extent> ScratchFile::Write(std::string_view bytes) {
  if (!HasRoomFor(bytes.size())) return std::nullopt;
  if (free_offsets_.empty()) {
    free_offsets_.push_back(end_);
    end_ += std::int64_t{kExtentSpacing};
  }
  const Extent extent{free_offsets_.back(), bytes.size()};
  free_offsets_.pop_back();
  used_ += extent.size;
  if (pwrite(file_->get(), bytes.data(), bytes.size(), extent.offset) == std::ssize(bytes)) {
    return extent;
  }
  Free(extent);
  return std::nullopt;
}

void ScratchFile::Read(const Extent& extent, std::size_t offset, std::span<char> part) const {
  const std::int64_t start = extent.offset + static_cast<std::int64_t>(offset);
  if (pread(file_->get(), part.data(), part.size(), start) == std::ssize(part)) return;
  log::Error("cannot read the scratch file; exiting so that another worker can take the shards");
  _exit(1);
}

void ScratchFile::Free(const Extent& extent) {
  fallocate(file_->get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, extent.offset,
            kExtentSpacing);
  used_ -= extent.size;
  free_offsets_.push_back(extent.offset);
}

}  // namespace layoutenv::worker
