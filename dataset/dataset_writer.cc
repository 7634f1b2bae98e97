#include "dataset/dataset_writer.h"

#include "common/core/files.h"
#include "common/core/hash.h"
#include "common/core/text.h"
#include "dataset/record_media.h"

namespace layoutenv {

namespace fs = std::filesystem;

Result<DatasetWriter> DatasetWriter::Create(const fs::path& output, bool copy_media, Sinks sinks) {
  DatasetWriter writer(std::move(sinks));
  std::error_code error;
  const bool is_stream = fs::exists(output, error) && !fs::is_regular_file(output, error);
  writer.folder_ = LE_TRY(MediaFolders().Add(is_stream ? "." : output.parent_path()));
  writer.copies_media_ = copy_media;
  writer.media_name_ = output.stem().concat(".media");
  writer.format_ =
      formats::MakeWriter(AsciiLower(output.extension().string()), writer.sinks_.append_to_output);
  return writer;
}

Result<> DatasetWriter::Add(const Record& record, Sample sample) {
  const RecordSource& source = *record.source;
  LE_TRY(Relocate(source, sample.image_path));
  if (record.other_saliency_paths.empty()) {
    LE_TRY(Relocate(source, sample.saliency_image_path));
  } else {
    sample.saliency_image_path = LE_TRY(WriteMedia(LE_TRY(MergeSaliencyMaps(record)), ".png"));
  }
  for (SampleElement& element : sample.elements) LE_TRY(Relocate(source, element.layer_image_path));
  return format_->Add(record, std::move(sample));
}

Result<> DatasetWriter::Relocate(const RecordSource& source, std::optional<std::string>& path) {
  if (!path || path->empty()) return {};
  const fs::path original = LE_TRY(source.media.Locate(source.folder, *path));
  std::string& relocated = relocated_[original];
  if (relocated.empty()) {
    const fs::path relative = original.lexically_relative(folder_);
    const bool stays = !copies_media_ || *relative.begin() != "..";
    relocated = stays ? relative.string()
                      : LE_TRY(WriteMedia(LE_TRY(ReadFile(original, kMaxMediaBytes)),
                                          Printable(original.extension().string(), 8)));
  }
  path = relocated;
  return {};
}

// Copies are named by their content, so those of an earlier import are never changed.
Result<std::string> DatasetWriter::WriteMedia(std::string_view bytes, std::string_view ending) {
  const std::string name = Hex(ContentHash(bytes)).append(ending);
  LE_TRY(sinks_.write_copy(folder_ / media_name_ / name, bytes));
  return (media_name_ / name).string();
}

}  // namespace layoutenv
