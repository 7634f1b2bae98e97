// Writes LayoutEnv's own format.

#include "common/codec/json.h"
#include "dataset/formats/layoutenv.h"
#include "engine/layout_codec.h"

namespace layoutenv::formats {
namespace {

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
    present("brief", self.sample.brief);
    if (self.record.dropped_elements > 0) field("dropped_elements", self.record.dropped_elements);
    OwnFields(self.record.own_keys.of_layout, field);
  }
};

class LayoutEnvWriter final : public LayoutWriter {
 public:
  LayoutEnvWriter(bool as_list, Sink sink) : as_list_(as_list), sink_(std::move(sink)) {}

  Result<> Add(const Record& record, Sample sample) override {
    WrittenRecord written{record, sample};
    const auto& own = record.own_keys.of_elements;
    for (SampleElement& element : sample.elements) {
      written.elements.push_back(
          {std::move(element), own.empty() ? nullptr : &own[written.elements.size()]});
    }
    const char* before = std::exchange(has_records_, true) ? ",\n" : "[\n";
    return sink_(as_list_ ? before + codec::ToJson(written) : codec::ToJson(written) + "\n");
  }

  Result<> Finish() override {
    return as_list_ ? sink_(has_records_ ? "\n]\n" : "[]\n") : Result<>();
  }

 private:
  bool as_list_;
  Sink sink_;
  bool has_records_ = false;
};

}  // namespace

std::unique_ptr<LayoutWriter> MakeLayoutEnvWriter(std::string_view ending,
                                                  LayoutWriter::Sink sink) {
  return std::make_unique<LayoutEnvWriter>(ending == ".json", std::move(sink));
}

}  // namespace layoutenv::formats
