// What users keep in a LayoutEnv file besides its fields.

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "common/codec/codec.h"
#include "dataset/formats/layoutenv.h"
#include "dataset/formats/loose_fields.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

// Those of a task list's entry and of its sample, which are written as one map.
constexpr auto kLayoutFields = std::to_array<std::string_view>(
    {"canvas_size", "elements", "id", "image_path", "saliency_image_path", "sample", "task_id",
     "noise", "max_steps", "split", "dropped_elements", "brief"});

OwnKeys::Entries EntriesBesides(const codec::Value& map, std::span<const std::string_view> fields) {
  OwnKeys::Entries own;
  for (const auto& entry : codec::Entries(map)) {
    const std::string_view key = codec::Text(entry.key);
    const auto is_spelt = [key](std::string_view field) { return Spells(key, field); };
    if (std::ranges::any_of(fields, is_spelt)) continue;
    codec::Writer writer;
    writer.Copy(entry.val);
    own.emplace_back(key, writer.bytes());
  }
  return own;
}

}  // namespace

OwnKeys ReadOwnKeys(const codec::Value& record) {
  const codec::Value* wrapped = FindLoosely(record, "sample").value();
  const codec::Value& sample = wrapped != nullptr ? *wrapped : record;
  OwnKeys own{EntriesBesides(sample, kLayoutFields)};
  if (wrapped != nullptr) {
    std::set<std::string> taken;
    for (const auto& entry : own.of_layout) taken.insert(entry.first);
    for (auto& entry : EntriesBesides(record, kLayoutFields)) {
      if (!taken.contains(entry.first)) own.of_layout.push_back(std::move(entry));
    }
  }
  static const auto element_fields = codec::FieldNames(SampleElement());
  const auto elements = codec::Items(*FindLoosely(sample, "elements").value());
  for (std::size_t i = 0; i < elements.size(); ++i) {
    OwnKeys::Entries entries = EntriesBesides(elements[i], element_fields);
    if (entries.empty()) continue;
    own.of_elements.resize(elements.size());
    own.of_elements[i] = std::move(entries);
  }
  return own;
}

}  // namespace layoutenv::formats
