#include "dataset/formats/pptx/zip_archive.h"

#include <zip.h>

#include <cstdlib>
#include <tuple>

#include "common/core/text.h"

namespace layoutenv::formats::pptx {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;

ZipSource SourceOf(std::string_view bytes) {
  ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr),
                   zip_source_free);
  LE_CHECK(source != nullptr);
  return source;
}

// A source that is written to must own its bytes: libzip 1.7 may free them, whatever it was told.
ZipSource WritableSourceOf(std::string_view bytes) {
  if (bytes.empty()) return SourceOf({});
  char* const copy = static_cast<char*>(std::malloc(bytes.size()));
  LE_CHECK(copy != nullptr);
  bytes.copy(copy, bytes.size());
  ZipSource source(zip_source_buffer_create(copy, bytes.size(), 1, nullptr), zip_source_free);
  LE_CHECK(source != nullptr);
  return source;
}

Result<ZipHandle> OpenSource(const ZipSource& source, int flags) {
  ZipHandle archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
  if (!archive) {
    return BadRequest(
        "the file is a ZIP archive, such as a deck or a workbook, that is cut short or damaged; "
        "copy or save it again");
  }
  zip_source_keep(source.get());  // The archive frees it too.
  return archive;
}

Result<std::string> ContentOf(const ZipSource& source) {
  zip_stat_t status;
  if (zip_source_stat(source.get(), &status) == 0 && zip_source_open(source.get()) == 0) {
    std::string bytes(status.size, '\0');
    const zip_int64_t count = zip_source_read(source.get(), bytes.data(), bytes.size());
    zip_source_close(source.get());
    if (count == std::ssize(bytes)) return bytes;
  }
  return Fail(ErrorCode::kInternal, "cannot read the new archive back");
}

}  // namespace

Result<ZipArchive> ZipArchive::Open(std::string_view bytes, std::uint64_t limit) {
  ZipArchive opened;
  opened.archive_ = LE_TRY(OpenSource(SourceOf(bytes), ZIP_RDONLY));
  std::uint64_t room = limit;
  zip_stat_t status;
  for (std::uint64_t i = 0; zip_stat_index(opened.archive_.get(), i, 0, &status) == 0; ++i) {
    if (status.encryption_method != ZIP_EM_NONE) {
      return BadRequest("the archive is encrypted; save the deck without a password");
    }
    if (status.size > room) {
      return Fail(ErrorCode::kTooLarge, "the archive unpacks to more than the limit of {} MiB",
                  limit >> 20U);
    }
    room -= status.size;
    opened.entries_.emplace(AsciiLower(status.name), Entry{status.name, i, status.size});
  }
  return opened;
}

const ZipArchive::Entry* ZipArchive::Find(std::string_view name) const {
  const auto found = entries_.find(AsciiLower(name));
  return found == entries_.end() ? nullptr : &found->second;
}

Result<std::string> ZipArchive::Unpack(const Entry& entry) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
  if (!file) {
    return BadRequest("{} cannot be unpacked: {}", Quote(entry.name), zip_strerror(archive_.get()));
  }
  std::string bytes(entry.size, '\0');
  // libzip compares the checksum only when a read reaches the end.
  char beyond = 0;
  if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    return BadRequest("{} is damaged: it does not have its stated size and checksum",
                      Quote(entry.name));
  }
  return bytes;
}

Result<std::string> WithEntries(std::string_view bytes, const ZipEntries& entries) {
  if (entries.empty()) return std::string(bytes);
  const ZipSource source = WritableSourceOf(bytes);
  ZipHandle archive = LE_TRY(OpenSource(source, 0));
  zip_t* const handle = archive.get();
  const auto failure = [&] {
    return BadRequest("cannot write the archive: {}", zip_strerror(handle));
  };
  for (const auto& [name, content] : entries) {
    zip_stat_t old;
    const bool existed = zip_stat(handle, name.c_str(), 0, &old) == 0;
    const ZipSource entry = SourceOf(content);
    const zip_int64_t index = zip_file_add(handle, name.c_str(), entry.get(), ZIP_FL_OVERWRITE);
    if (index < 0) return failure();
    zip_source_keep(entry.get());  // The archive frees it too.
    // With the old date, the same changes give the same bytes at any time.
    if (existed) zip_file_set_mtime(handle, index, old.mtime, 0);
  }
  if (zip_close(handle) != 0) return failure();
  std::ignore = archive.release();  // Closing has freed it.
  return ContentOf(source);
}

}  // namespace layoutenv::formats::pptx
