#include "common/core/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "common/core/random.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

Failure FileFailure(std::string_view verb, const std::filesystem::path& path) {
  const int error = errno;
  return Fail(error == ENOENT ? ErrorCode::kNotFound : ErrorCode::kBadRequest, "cannot {} {}: {}",
              verb, Printable(path.string()), SystemMessage(error));
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

Result<std::string> ReadFile(const std::filesystem::path& path, std::size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return FileFailure("read", path);
  const auto stated_size = static_cast<std::size_t>(status.st_size);
  std::string bytes;
  std::array<char, 65536> block;
  if (stated_size <= limit) bytes.reserve(stated_size);
  while (stated_size <= limit && bytes.size() <= limit) {
    const ssize_t count = read(file.get(), block.data(), block.size());
    if (count == 0) return bytes;
    if (count > 0) bytes.append(block.data(), count);
    if (count < 0 && errno != EINTR) return FileFailure("read", path);
  }
  return Fail(ErrorCode::kTooLarge, "{} is larger than the limit of {} bytes",
              Printable(path.string()), limit);
}

Result<AtomicFile> AtomicFile::Create(const std::filesystem::path& path) {
  AtomicFile atomic;
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    atomic.path_ = path;
    atomic.file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    // Write to a symbolic link's target, so that the link itself survives.
    std::error_code error;
    atomic.path_ = exists ? std::filesystem::canonical(path, error) : path;
    atomic.partial_ = atomic.path_.parent_path() / fmt::format(".{}.partial", DrawId());
    atomic.file_ = Descriptor(open(atomic.partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                   exists ? status.st_mode & 0777U : 0666U));
  }
  if (!atomic.file_) return FileFailure("write", path);
  return atomic;
}

AtomicFile::~AtomicFile() {
  if (file_ && !partial_.empty()) unlink(partial_.c_str());
}

Result<> AtomicFile::Write(std::string_view bytes) {
  buffer_ += bytes;
  return buffer_.size() < (1U << 20U) ? Result<>() : Flush();
}

Result<> AtomicFile::Flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t count = write(file_.get(), rest.data(), rest.size());
    if (count > 0) rest.remove_prefix(count);
    if (count < 0 && errno != EINTR) return FileFailure("write", path_);
  }
  buffer_.clear();
  return {};
}

Result<> AtomicFile::Commit() {
  LE_TRY(Flush());
  if (!partial_.empty()) {
    if (fsync(file_.get()) != 0 || rename(partial_.c_str(), path_.c_str()) != 0) {
      return FileFailure("write", path_);
    }
    SyncFolder(path_.parent_path());
  }
  file_ = Descriptor();
  return {};
}

Result<> WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile file = LE_TRY(AtomicFile::Create(path));
  LE_TRY(file.Write(bytes));
  return file.Commit();
}

void SyncFolder(const std::filesystem::path& folder) {
  const Descriptor handle(open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC));
  // Some file systems cannot sync a folder, and there is nothing more to do on those.
  if (handle) fsync(handle.get());
}

Result<TemporaryFolder> TemporaryFolder::Create(const std::filesystem::path& parent) {
  std::string path = parent / "layoutenv-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return FileFailure("create a folder in", parent);
  return TemporaryFolder(path);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace layoutenv
