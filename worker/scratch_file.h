// A temporary file for data that does not fit the worker's memory budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/core/files.h"

namespace layoutenv::worker {

// A file without a name in $TMPDIR, or else in /var/tmp, so it ends with the process. It is made
// when it is first needed. For one thread at a time.
class ScratchFile {
 public:
  struct Extent {
    std::int64_t offset;
    std::size_t size;
  };

  explicit ScratchFile(std::size_t limit) : limit_(limit) {}

  // Nothing if the bytes would pass the limit or crowd the disk, if the folder is itself in memory,
  // or if it cannot be written to.
  std::optional<Extent> Write(std::string_view bytes);
  // Ends the process if the bytes cannot be read back. That is safe, since workers are stateless.
  void Read(const Extent& extent, std::size_t offset, std::span<char> part) const;
  void Free(const Extent& extent);

 private:
  bool HasRoomFor(std::size_t size);

  std::size_t limit_;
  std::size_t used_ = 0;
  std::optional<Descriptor> file_;
  std::int64_t end_ = 0;
  std::vector<std::int64_t> free_offsets_;
};

}  // namespace layoutenv::worker
