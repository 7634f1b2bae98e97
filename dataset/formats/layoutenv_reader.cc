// LayoutEnv's own samples and task lists.

#include <cmath>

#include "common/core/names.h"
#include "dataset/formats/layoutenv.h"
#include "dataset/formats/loose_fields.h"
#include "dataset/formats/qualifiers.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

using codec::Value;

// A file that lacks one of these fields is most likely in a format of its author's own.
template <class T>
Result<T> Essential(const Value& map, std::string_view name, ValueReader<T> read) {
  if (std::optional<T> found = LE_TRY(Optional(map, name, read))) return *std::move(found);
  return BadField(name, "missing, but required; {}", kSampleAdvice);
}

// Each overload gives the reader for one type of an element's attributes.
ValueReader<std::string> ReaderOf(const std::string&, AttributeKind kind) {
  if (kind == AttributeKind::kPath) return AsPath;
  return kind == AttributeKind::kName ? AsName : AsText;
}
ValueReader<double> ReaderOf(std::same_as<double> auto, AttributeKind) { return AsNumber; }
ValueReader<bool> ReaderOf(std::same_as<bool> auto, AttributeKind) { return AsFlag; }
ValueReader<SampleId> ReaderOf(const SampleId&, AttributeKind) {
  return [](const Value& value) -> Result<SampleId> { return SampleId{LE_TRY(AsName(value))}; };
}
auto ReaderOf(const std::array<double, 4>&, AttributeKind) { return AsNumbers<4>; }

Result<SampleElement> AsElement(const Value& value) {
  const auto read = [&]<class T>(std::string_view key, AttributeKind kind, T& out) -> Result<> {
    if constexpr (requires { out.has_value(); }) {
      out = LE_TRY(Optional(value, key, ReaderOf(typename T::value_type(), kind)));
    } else {
      out = LE_TRY(Essential(value, key, ReaderOf(out, kind)));
    }
    return {};
  };
  SampleElement element;
  Result<> status;
  ForEachSampleAttribute([&](std::string_view key, AttributeKind kind, auto, auto written) {
    if (status) status = read(key, kind, element.*written);
  });
  return status.map([&] { return std::move(element); });
}

Result<std::vector<SampleElement>> AsElements(const Value& value) {
  if (!codec::IsArray(value)) return codec::Expected("a list", value);
  std::vector<SampleElement> elements;
  for (const Value& item : codec::Items(value)) {
    elements.push_back(LE_TRY_IN(fmt::format("[{}]", elements.size()), AsElement(item)));
  }
  return elements;
}

Result<Sample> AsSample(const Value& value) {
  Sample sample;
  if (auto id = LE_TRY(Optional(value, "id", AsName))) sample.id = SampleId{*std::move(id)};
  sample.canvas_size = LE_TRY(Essential(value, "canvas_size", AsNumbers<2>));
  sample.elements = LE_TRY(Essential(value, "elements", AsElements));
  sample.image_path = LE_TRY(Optional(value, "image_path", AsPath));
  sample.saliency_image_path = LE_TRY(Optional(value, "saliency_image_path", AsPath));
  sample.brief = LE_TRY(Optional(value, "brief", codec::Decode<Brief>));
  return sample;
}

Result<double> AsNoise(const Value& value) {
  const double noise = LE_TRY(AsNumber(value));
  if (noise < 0 || noise > 1) return codec::Expected("a number from 0 to 1", value);
  return noise;
}

template <int kLeast>
Result<int> AsCount(const Value& value) {
  const double count = LE_TRY(AsNumber(value));
  if (count < kLeast || count > kMaxSteps || count != std::trunc(count)) {
    return codec::Expected(fmt::format("an integer from {} to {}", kLeast, kMaxSteps), value);
  }
  return static_cast<int>(count);
}

Result<Split> AsSplit(const Value& value) {
  const std::string name = AsciiLower(LE_TRY(AsName(value)));
  if (name == "validation" || name == "valid" || name == "dev") return Split::kVal;
  return ParseName<Split>(name);
}

// These keys are the user's own, and are written out again beside the box. Applied here, they would
// be applied again whenever that output is read.
void WarnOfQualifiers(const Value& map, std::string_view field, const BoxNumbers& corners,
                      Draft& draft) {
  Qualifiers qualifiers(BoxForm::kCorners);
  qualifiers.Note(map);
  draft.WarnOfUnused(field, qualifiers.Unapplied(draft.sample.canvas_size, corners));
}

Result<> ReadLayoutEnvRecord(const Value& value, Draft& draft) {
  std::optional<Sample> wrapped = LE_TRY(Optional(value, "sample", AsSample));
  draft.sample = wrapped ? *std::move(wrapped) : LE_TRY(AsSample(value));
  Record& record = draft.record;
  record.task = AsciiLower(LE_TRY(Optional(value, "task_id", AsName)).value_or(""));
  record.noise = LE_TRY(Optional(value, "noise", AsNoise));
  record.max_steps = LE_TRY(Optional(value, "max_steps", AsCount<1>));
  record.split = LE_TRY(Optional(value, "split", AsSplit));
  record.dropped_elements = LE_TRY(Optional(value, "dropped_elements", AsCount<0>)).value_or(0);

  record.own_keys = ReadOwnKeys(value);
  const Value* inner = FindLoosely(value, "sample").value();
  const Value& sample = inner != nullptr ? *inner : value;
  if (!record.own_keys.of_layout.empty()) WarnOfQualifiers(sample, "", {}, draft);
  const auto elements = codec::Items(*FindLoosely(sample, "elements").value());
  for (std::size_t i = 0; i < record.own_keys.of_elements.size(); ++i) {
    WarnOfQualifiers(elements[i], fmt::format("elements[{}]", i), draft.sample.elements[i].bbox,
                     draft);
  }
  return {};
}

Result<bool> IsJson(InputFile& file) { return LE_TRY(file.Json()) != nullptr; }

Result<> ReadLayoutEnvFile(InputFile& file, DraftConverter& converter) {
  JsonFile& json = *LE_TRY(file.Json());
  return json.ReadRecords(converter, [&](std::string_view record, Draft& draft) -> Result<> {
    const Result<Value> value = json.document.Parse(record);
    if (!value) draft.fault_cause = Cause::kBadSyntax;
    return ReadLayoutEnvRecord(LE_TRY(value), draft);
  });
}

}  // namespace

const FileFormat kLayoutEnv = {
    kOwnFormat, {".json", ".jsonl", ".ndjson"}, IsJson, ReadLayoutEnvFile, MakeLayoutEnvWriter};

}  // namespace layoutenv::formats
