// Reads whole files within a size limit, and writes files atomically. Each class here owns the
// descriptor, file or folder that it stands for, and is for one thread at a time.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "common/core/error.h"

namespace layoutenv {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }
  // Leaves the closing to the caller.
  int Release() { return std::exchange(fd_, -1); }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_;
};

// Fails with kNotFound for a missing file, and kTooLarge beyond `limit` bytes.
Result<std::string> ReadFile(const std::filesystem::path& path,
                             std::size_t limit = std::string::npos);

// A file that appears under its name only on Commit, whole and synced. Until then a file of that
// name stays as it is.
class AtomicFile {
 public:
  static Result<AtomicFile> Create(const std::filesystem::path& path);
  AtomicFile(AtomicFile&& other) noexcept;
  ~AtomicFile();

  Result<> Write(std::string_view bytes);
  // Syncs the content, and ends the writing. Commit does this too.
  Result<> Close();
  // The new name survives a power cut only after SyncFolder.
  Result<> Commit();

  // The hidden file that has the content until Commit. It is empty for a device or a pipe.
  const std::filesystem::path& partial() const { return partial_; }

 private:
  AtomicFile() = default;
  Result<> Flush();

  std::filesystem::path path_;  // As it was named.
  std::filesystem::path target_;
  std::filesystem::path partial_;
  Descriptor file_;
  std::string buffer_;
};

// Writes an AtomicFile, and syncs its folder.
Result<> WriteFile(const std::filesystem::path& path, std::string_view bytes);

// Returns the absolute path without links, as far as it exists.
std::filesystem::path RealPath(const std::filesystem::path& path);

// Makes the creation or renaming of a folder's entries survive a power cut.
void SyncFolder(const std::filesystem::path& folder);

// A new folder under the system's temporary one, removed with its contents on destruction.
class TemporaryFolder {
 public:
  static Result<TemporaryFolder> Create(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit TemporaryFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

}  // namespace layoutenv
