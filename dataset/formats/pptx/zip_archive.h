// Reads and changes ZIP archives in memory, with libzip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "common/core/error.h"

struct zip;

namespace layoutenv::formats::pptx {

// The contents of an archive's entries, by their names.
using ZipEntries = std::map<std::string, std::string>;

// The archive's bytes must outlive it. Only one thread at a time may use it.
class ZipArchive {
 public:
  struct Entry {
    std::string name;
    std::uint64_t index = 0;
    std::uint64_t size = 0;  // Unpacked, as the archive's directory states it.
  };

  // Reads only the directory. Fails if the entries together state more than `limit` bytes.
  static Result<ZipArchive> Open(std::string_view bytes, std::uint64_t limit);

  // Ignores the case of letters, as Office does. Returns null if there is no such entry.
  const Entry* Find(std::string_view name) const;
  // Never unpacks more than the entry's stated size.
  Result<std::string> Unpack(const Entry& entry);

 private:
  ZipArchive() = default;

  std::shared_ptr<zip> archive_;
  std::map<std::string, Entry> entries_;
};

// Returns the archive with these entries replaced or added. The others are copied without being
// unpacked. Empty bytes stand for an empty archive.
Result<std::string> WithEntries(std::string_view bytes, const ZipEntries& entries);

}  // namespace layoutenv::formats::pptx
