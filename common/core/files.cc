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

namespace fs = std::filesystem;

Failure FileFailure(std::string_view verb, const fs::path& path) {
  const int error = errno;
  return Fail(error == ENOENT ? ErrorCode::kNotFound : ErrorCode::kBadRequest, "cannot {} {}: {}",
              verb, Printable(path.string()), SystemMessage(error));
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

Result<std::string> ReadFile(const fs::path& path, std::size_t limit) {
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

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  // The second pass follows the links that come after a missing folder and its "..".
  const fs::path real = fs::weakly_canonical(fs::weakly_canonical(absolute, error), error);
  return real.empty() ? absolute : real;
}

Result<AtomicFile> AtomicFile::Create(const fs::path& path) {
  // A link keeps pointing at the file that it names, and a replaced file keeps its permissions.
  AtomicFile atomic;
  atomic.path_ = path;
  atomic.target_ = RealPath(path);
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    atomic.file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    atomic.partial_ = atomic.target_.parent_path() / fmt::format(".{}.partial", DrawId());
    atomic.file_ = Descriptor(open(atomic.partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                   exists ? status.st_mode & 0777U : 0666U));
  }
  if (!atomic.file_) return FileFailure("write", path);
  return atomic;
}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      partial_(std::exchange(other.partial_, {})),
      file_(std::move(other.file_)),
      buffer_(std::move(other.buffer_)) {}

AtomicFile::~AtomicFile() {
  if (!partial_.empty()) unlink(partial_.c_str());
}

Result<> AtomicFile::Write(std::string_view bytes) {
  buffer_ += bytes;
  return buffer_.size() < (1U << 16U) ? Result<>() : Flush();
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

Result<> AtomicFile::Close() {
  if (!file_) return {};
  LE_TRY(Flush());
  if (!partial_.empty() && fsync(file_.get()) != 0) return FileFailure("write", path_);
  file_ = Descriptor();
  buffer_.shrink_to_fit();
  return {};
}

Result<> AtomicFile::Commit() {
  LE_TRY(Close());
  if (!partial_.empty() && rename(partial_.c_str(), target_.c_str()) != 0)
    return FileFailure("write", path_);
  partial_.clear();
  return {};
}

Result<> WriteFile(const fs::path& path, std::string_view bytes) {
  AtomicFile file = LE_TRY(AtomicFile::Create(path));
  LE_TRY(file.Write(bytes));
  return file.Commit().map([&] { SyncFolder(RealPath(path).parent_path()); });
}

void SyncFolder(const fs::path& folder) {
  const Descriptor handle(open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC));
  // Some file systems cannot sync a folder, and there is nothing more to do on those.
  if (handle) fsync(handle.get());
}

Result<TemporaryFolder> TemporaryFolder::Create(const fs::path& parent) {
  std::string path = parent / "layoutenv-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return FileFailure("create a folder in", parent);
  return TemporaryFolder(path);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

}  // namespace layoutenv
