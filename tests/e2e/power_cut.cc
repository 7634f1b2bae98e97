// A library for LD_PRELOAD, which keeps what a disk would hold after a power cut at worst: each
// file as of its last sync, and each folder's entries as of the folder's. test_power_cut.py builds
// the surviving files from that. In the folder that LAYOUTENV_DISK names:
//
//   INODE.synced   a file's bytes, or for a folder a line "INODE NAME[/]" for each entry
//   INODE.live     a link to the file, which also keeps its number from being used again
//   die            if it is there, the next sync removes it and kills the process instead
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

std::string OnDisk(const std::string& name) {
  const char* const disk = secure_getenv("LAYOUTENV_DISK");
  if (disk == nullptr) std::abort();
  return disk + ("/" + name);
}

void KeepLive(const std::string& path, ino_t inode) {
  const std::string link = OnDisk(std::to_string(inode) + ".live");
  linkat(AT_FDCWD, path.c_str(), AT_FDCWD, link.c_str(), AT_SYMLINK_FOLLOW);
}

std::string Entries(const std::string& path) {
  std::string lines;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    struct stat status{};
    if (stat(entry.path().c_str(), &status) != 0) continue;
    const bool is_folder = S_ISDIR(status.st_mode);
    if (!is_folder) KeepLive(entry.path(), status.st_ino);
    lines.append(std::to_string(status.st_ino))
        .append(" ")
        .append(entry.path().filename().string());
    lines.append(is_folder ? "/\n" : "\n");
  }
  return lines;
}

// Closing a second descriptor of a database would drop SQLite's locks, so only a file that is open
// for writing alone, as no database is, gets one.
std::string Bytes(int file, const std::string& path, off_t size) {
  const bool reopens = (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY;
  const int source = reopens ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : file;
  std::string bytes(size, '\0');
  if (pread(source, bytes.data(), bytes.size(), 0) != size) std::abort();
  if (reopens) close(source);
  return bytes;
}

int Sync(int file) {
  if (unlink(OnDisk("die").c_str()) == 0) kill(getpid(), SIGKILL);
  struct stat status{};
  if (fstat(file, &status) != 0) return -1;
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  const bool is_folder = S_ISDIR(status.st_mode);
  if (!is_folder) KeepLive(path, status.st_ino);
  const std::string content = is_folder ? Entries(path) : Bytes(file, path, status.st_size);

  // A sync that is cut short has not happened.
  const std::string draft = OnDisk(std::to_string(gettid()) + ".draft");
  const int copy = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (write(copy, content.data(), content.size()) != std::ssize(content)) std::abort();
  close(copy);
  return rename(draft.c_str(), OnDisk(std::to_string(status.st_ino) + ".synced").c_str());
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" int fsync(int file) { return Sync(file); }
extern "C" int fdatasync(int file) { return Sync(file); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
