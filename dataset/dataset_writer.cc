#include "dataset/dataset_writer.h"

#include "common/codec/json.h"
#include "common/codec/layout.h"
#include "common/core/files.h"
#include "common/core/hash.h"
#include "common/core/text.h"
#include "dataset/record_media.h"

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

Result<DatasetWriter> DatasetWriter::Create(const fs::path& output, bool copy_media, Sinks sinks) {
  DatasetWriter writer(std::move(sinks));
  std::error_code error;
  const bool is_stream = fs::exists(output, error) && !fs::is_regular_file(output, error);
  writer.folder_ = LE_TRY(MediaFolders().Add(is_stream ? "." : output.parent_path()));
  writer.copies_media_ = copy_media;
  writer.media_name_ = output.stem().concat(".media");
  writer.as_list_ = AsciiLower(output.extension().string()) == ".json";
  if (writer.as_list_) LE_TRY(writer.sinks_.append_to_output("[\n"));
  return writer;
}

Result<> DatasetWriter::Add(const Record& record, Sample sample) {
  const RecordSource& source = *record.source;
  if (as_list_ && has_records_) LE_TRY(sinks_.append_to_output(",\n"));
  has_records_ = true;

  LE_TRY(Relocate(source, sample.image_path));
  if (record.other_saliency_paths.empty()) {
    LE_TRY(Relocate(source, sample.saliency_image_path));
  } else {
    sample.saliency_image_path = LE_TRY(WriteMedia(LE_TRY(MergeSaliencyMaps(record)), ".png"));
  }
  WrittenRecord written{record, sample};
  const auto& own = record.own_keys.of_elements;
  for (SampleElement& element : sample.elements) {
    LE_TRY(Relocate(source, element.layer_image_path));
    written.elements.push_back(
        {std::move(element), own.empty() ? nullptr : &own[written.elements.size()]});
  }
  return sinks_.append_to_output(codec::ToJson(written) + (as_list_ ? "" : "\n"));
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

Result<> DatasetWriter::Finish() const {
  return as_list_ ? sinks_.append_to_output("\n]\n") : Result<>();
}

}  // namespace layoutenv
