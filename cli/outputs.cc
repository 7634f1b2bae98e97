#include "cli/outputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iterator>

#include "cli/store_files.h"
#include "common/core/interruption.h"
#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

namespace fs = std::filesystem;

bool HaveSameBytes(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  if (fs::file_size(one, ignored) != fs::file_size(other, ignored)) return false;
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return first && second && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

// Media are told by their content, and every such format has a zero byte near its start.
bool LooksLikeMedia(const fs::path& file) {
  constexpr auto kEndings = std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".npy"});
  if (std::ranges::count(kEndings, AsciiLower(file.extension().string())) > 0) return true;
  std::string start(256, ' ');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find('\0') != std::string::npos;
}

}  // namespace

Outputs::Outputs(Origin origin) : origin_(std::move(origin)) {
  for (const fs::path& input : origin_.inputs) Protect(input);
}

Outputs::~Outputs() {
  files_.clear();
  // Only an empty folder can be removed, so those with results stay.
  for (; !made_folders_.empty(); made_folders_.pop_back()) rmdir(made_folders_.back().c_str());
}

void Outputs::Protect(const fs::path& input) {
  struct stat status{};
  if (stat(input.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode) && input_folders_.Add(input)) return;
  input_files_.emplace(status.st_dev, status.st_ino);
}

void Outputs::ProtectMedia(const Record& record) {
  if (std::exchange(last_source_, record.source) != record.source) Protect(record.source->path);
  const auto protect = [&](const std::string& path) {
    if (!path.empty()) Protect((record.source->folder / path).lexically_normal());
  };
  protect(record.layout.image_path);
  protect(record.layout.saliency_image_path);
  std::ranges::for_each(record.other_saliency_paths, protect);
  for (const Element& element : record.layout.elements) protect(element.layer_image_path);
}

bool Outputs::MayBeInput(const File& file) const {
  return input_folders_.Contain(file.target) ||
         input_folders_.Contain(RealPath(file.path.parent_path() / ".")) ||
         (protects_every_picture_ && LooksLikeMedia(file.target));
}

Result<> Outputs::CheckReplaceable(const File& file) const {
  struct stat status{};
  if (stat(file.target.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const std::string name = Printable(file.path.string());
  const bool is_written = file.content && !file.content->partial().empty();
  if (is_written && HaveSameBytes(file.content->partial(), file.target)) return {};
  if (input_files_.contains({status.st_dev, status.st_ino})) {
    return BadRequest("{} is being read as part of the input; name another output", name);
  }
  if (status.st_size == 0) return {};
  if (const std::optional<std::string> difference = origin_.DifferenceFrom(file.target)) {
    if (difference->empty()) return {};
    return BadRequest("{} holds other results ({}); name another output, or remove it", name,
                      *difference);
  }
  if (!is_written) return {};
  if (MayBeInput(file)) {
    return BadRequest("{} may be part of the input; name another output, or remove it", name);
  }
  if (file.named_by == NamedBy::kUser) return {};
  return BadRequest("{} may hold other results; name another output, or remove it", name);
}

Result<> Outputs::Check(const fs::path& path) const {
  LE_TRY(CheckOutsideStores(path));
  return CheckReplaceable({path, RealPath(path)});
}

Result<Outputs::File*> Outputs::Begin(const fs::path& path, NamedBy named_by) {
  LE_TRY(CheckOutsideStores(path));
  LE_TRY(CheckNotInterrupted());
  if (files_.empty()) CatchInterruption();
  fs::path folder;
  for (const fs::path& part : path.parent_path()) {
    folder /= part;
    if (mkdir(folder.c_str(), 0777) == 0) made_folders_.push_back(folder);
    if (access(folder.c_str(), X_OK) == 0) continue;
    const std::string cause = SystemMessage(errno);
    return BadRequest("cannot write {}: {}", Printable(path.string()), cause);
  }
  return &files_.emplace_back(
      File{path, RealPath(path), named_by, LE_TRY(AtomicFile::Create(path))});
}

Result<Outputs::Sink> Outputs::Open(const fs::path& path, NamedBy named_by) {
  LE_TRY(Check(path));
  AtomicFile& content = LE_TRY(Begin(path, named_by))->content.value();
  return Sink([&content](std::string_view bytes) {
    return CheckNotInterrupted().and_then([&] { return content.Write(bytes); });
  });
}

Result<> Outputs::Write(const fs::path& path, NamedBy named_by, std::string_view bytes) {
  File* file = LE_TRY(Begin(path, named_by));
  LE_TRY(file->content.value().Write(bytes));
  LE_TRY(file->content.value().Close());
  return CheckReplaceable(*file);
}

Result<> Outputs::Commit() {
  for (File& file : files_) LE_TRY(file.content.value().Close());
  for (const File& file : files_) LE_TRY(CheckReplaceable(file));
  LE_TRY(CheckNotInterrupted());
  std::set<fs::path> folders;
  // The last first, so that a list appears only after the pictures that it names.
  for (; !files_.empty(); files_.pop_back()) {
    File& file = files_.back();
    AtomicFile& content = file.content.value();
    if (content.partial().empty()) continue;
    origin_.Mark(content.partial(), file.target);
    LE_TRY(content.Commit());
    folders.insert(file.target.parent_path());
  }
  std::ranges::for_each(folders, SyncFolder);
  return {};
}

}  // namespace layoutenv::cli
