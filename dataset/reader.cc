#include "dataset/reader.h"

#include <algorithm>

#include "common/core/files.h"
#include "common/core/text.h"
#include "dataset/formats/format.h"

namespace layoutenv {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = std::size_t{4} << 30U;

// What `refine` writes beside its layouts.
bool IsListOfEdits(const fs::path& file) {
  std::error_code ignored;
  return file.filename() == "edits.jsonl" &&
         fs::exists(file.parent_path() / "layouts.jsonl", ignored);
}

// Leaves out hidden entries and links, which could lead out of the folder.
Result<std::vector<fs::path>> ListLayoutFiles(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (formats::IsLayoutEnding(AsciiLower(entry->path().extension().string())) &&
               fs::is_regular_file(entry->symlink_status(error)) && !IsListOfEdits(entry->path())) {
      files.push_back(entry->path());
    }
  }
  if (error) return BadRequest("cannot list {}: {}", Printable(folder.string()), error.message());
  std::ranges::sort(files);
  return files;
}

}  // namespace

Result<> ScanLayouts(const fs::path& input, const ReadOptions& options, ReadReport& report,
                     const RecordSink& sink) {
  std::error_code error;
  const bool is_folder = fs::is_directory(input, error);
  if (!is_folder && !fs::exists(input, error)) {
    return Fail(ErrorCode::kNotFound, "cannot read {}: {}", Printable(input.string()),
                SystemMessage(error ? error.value() : ENOENT));
  }
  const std::vector<fs::path> files =
      is_folder ? LE_TRY(ListLayoutFiles(input)) : std::vector{input};

  MediaFolders media;
  LE_TRY(media.Add(is_folder ? input : input.parent_path()));
  for (const fs::path& folder : options.media) LE_TRY(media.Add(folder));
  ReadOptions resolved = options;
  if (options.images) resolved.images = LE_TRY(media.Add(*options.images));
  for (fs::path& folder : resolved.saliency) folder = LE_TRY(media.Add(folder));

  double files_read = 0;
  resolved.progress = [&](double share) {
    if (options.progress)
      options.progress((files_read + share) / static_cast<double>(files.size()));
  };
  for (const fs::path& file : files) {
    const fs::path folder = LE_TRY(MediaFolders().Add(file.parent_path()));
    formats::DraftConverter converter({file, folder, media}, resolved, report, sink);
    Result<std::string> bytes = ReadFile(file, kMaxFileBytes);
    if (!bytes && !is_folder) return Failure(bytes.error());
    Result<> read =
        bytes ? formats::ReadAnyFormat(*std::move(bytes), converter) : Failure(bytes.error());
    if (!read && converter.sink_failed()) return read;
    if (!read && !is_folder)
      return Failure(std::move(read.error()).About(Printable(file.string())));
    if (!read) report.Add(Cause::kBadFile, file.string(), "", read.error());
    ++files_read;
  }
  return {};
}

Result<> ScanLayoutBytes(std::string_view name, std::string bytes, const ReadOptions& options,
                         ReadReport& report, const RecordSink& sink) {
  ReadOptions resolved = options;
  if (!resolved.progress) resolved.progress = [](double) {};
  formats::DraftConverter converter({name, {}, {}}, resolved, report, sink);
  Result<> read = formats::ReadAnyFormat(std::move(bytes), converter);
  if (read || converter.sink_failed()) return read;
  return Failure(std::move(read.error()).About(Printable(name)));
}

Result<LayoutFile> ReadLayouts(const fs::path& input, const ReadOptions& options) {
  LayoutFile file;
  LE_TRY(ScanLayouts(input, options, file.report, [&](Record&& record, Sample&&) -> Result<> {
    file.records.push_back(std::move(record));
    return {};
  }));
  if (file.records.empty()) return file.report.NothingUsable(input.string());
  return file;
}

}  // namespace layoutenv
