#include "dataset/dataset_writer.h"

#include "common/codec/json.h"
#include "common/codec/layout.h"
#include "common/core/hash.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

namespace fs = std::filesystem;

// Passes on only the fields that have a value, which keeps a dataset short and readable.
template <class Visitor>
struct PresentFields {
  void operator()(std::string_view name, const auto& value) {
    if (value) visit(name, *value);
  }
  void Required(std::string_view name, const auto& value) { visit(name, value); }
  Visitor& visit;
};

void OwnFields(const OwnKeys::Entries& entries, auto& field) {
  for (const auto& [key, packed] : entries) field(key, codec::Packed{packed});
}

struct WrittenElement {
  SampleElement element;
  const OwnKeys::Entries* own;  // May be null.

  static void Fields(auto& self, auto& field) {
    PresentFields<decltype(field)> present{field};
    SampleElement::Fields(self.element, present);
    if (self.own != nullptr) OwnFields(*self.own, field);
  }
};

struct WrittenRecord {
  const Record& record;
  const Sample& sample;
  std::vector<WrittenElement> elements = {};

  static void Fields(auto& self, auto& field) {
    PresentFields<decltype(field)> present{field};
    present("id", self.sample.id);
    present("split", self.record.split);
    if (!self.record.task.empty()) field("task_id", self.record.task);
    present("noise", self.record.noise);
    present("max_steps", self.record.max_steps);
    field("canvas_size", self.sample.canvas_size);
    present("image_path", self.sample.image_path);
    present("saliency_image_path", self.sample.saliency_image_path);
    field("elements", self.elements);
    if (self.record.dropped_elements > 0) field("dropped_elements", self.record.dropped_elements);
    OwnFields(self.record.own_keys.of_layout, field);
  }
};

}  // namespace

Result<DatasetWriter> DatasetWriter::Create(const fs::path& output, bool copy_media) {
  DatasetWriter writer(LE_TRY(AtomicFile::Create(output)));
  std::error_code error;
  const bool is_stream = fs::exists(output, error) && !fs::is_regular_file(output, error);
  writer.output_ = output;
  writer.folder_ = LE_TRY(MediaFolders().Add(is_stream ? "." : output.parent_path()));
  if (copy_media) writer.media_name_ = output.stem().concat(".media");
  writer.as_list_ = AsciiLower(output.extension().string()) == ".json";
  if (writer.as_list_) LE_TRY(writer.file_.Write("[\n"));
  return writer;
}

Result<> DatasetWriter::Add(const Record& record, Sample sample) {
  const RecordSource& source = *record.source;
  if (record.source != last_source_) {
    std::error_code error;
    if (fs::equivalent(source.path, output_, error)) {
      return BadRequest("{} is being read; write to another file", Printable(output_.string()));
    }
  }
  if (as_list_ && last_source_) LE_TRY(file_.Write(",\n"));
  last_source_ = record.source;

  LE_TRY(Relocate(source, sample.image_path));
  LE_TRY(Relocate(source, sample.saliency_image_path));
  WrittenRecord written{record, sample};
  const auto& own = record.own_keys.of_elements;
  for (SampleElement& element : sample.elements) {
    LE_TRY(Relocate(source, element.layer_image_path));
    written.elements.push_back(
        {std::move(element), own.empty() ? nullptr : &own[written.elements.size()]});
  }
  return file_.Write(codec::ToJson(written) + (as_list_ ? "" : "\n"));
}

Result<> DatasetWriter::Relocate(const RecordSource& source, std::optional<std::string>& path) {
  if (!path || path->empty()) return {};
  const fs::path original = LE_TRY(source.media.Locate(source.folder, *path));
  std::string& relocated = relocated_[original];
  if (relocated.empty()) {
    const fs::path relative = original.lexically_relative(folder_);
    const bool stays = media_name_.empty() || *relative.begin() != "..";
    relocated = stays ? relative.string() : LE_TRY(StageCopy(original));
  }
  path = relocated;
  return {};
}

// Copies are named by their content, so those of an earlier import are never changed.
Result<std::string> DatasetWriter::StageCopy(const fs::path& original) {
  if (!staging_) staging_.emplace(LE_TRY(TemporaryFolder::Create(folder_)));
  const std::string bytes = LE_TRY(ReadFile(original, kMaxMediaBytes));
  const std::string name = Hex(ContentHash(bytes)) + Printable(original.extension().string(), 8);
  LE_TRY(WriteFile(staging_->path() / name, bytes));
  return (media_name_ / name).string();
}

Result<> DatasetWriter::Commit() {
  if (as_list_) LE_TRY(file_.Write("\n]\n"));
  if (staging_) {
    const fs::path media = folder_ / media_name_;
    std::error_code error;
    fs::create_directory(media, error);
    for (const auto& [original, relocated] : relocated_) {
      const fs::path staged = staging_->path() / fs::path(relocated).filename();
      if (!error && fs::exists(staged, error)) fs::rename(staged, media / staged.filename(), error);
    }
    if (error) return BadRequest("cannot fill {}: {}", Printable(media.string()), error.message());
    SyncFolder(media);
  }
  return file_.Commit();
}

}  // namespace layoutenv
