#include "common/codec/codec.h"

#include <algorithm>
#include <set>

namespace layoutenv::codec {

const Value* FieldReader::Take(std::string_view name, bool required) {
  const Value* value = nullptr;
  for (std::size_t tried = 0; tried < entries_.size() && value == nullptr; ++tried) {
    if (next_ == entries_.size()) next_ = 0;
    const auto& entry = entries_[next_++];
    if (Text(entry.key) == name) value = &entry.val;
  }
  if (value != nullptr) ++taken_;
  if (!result_) return nullptr;
  if (value != nullptr && !value->is_nil()) return value;
  if (required) result_ = BadField(name, "missing, but required");
  return nullptr;
}

void FieldReader::Keep(std::string_view name, Result<> read) {
  if (!read) result_ = Failure(std::move(read.error()).Within(name));
}

Result<> FieldReader::ReadOtherKeys(std::span<const std::string_view> names,
                                    OtherFields* others) const {
  std::set<std::string_view> seen;
  for (const auto& entry : entries_) {
    if (!IsText(entry.key)) return Expected("text as a field's name", entry.key);
    const std::string_view key = Text(entry.key);
    if (!seen.insert(key).second) return BadField(Printable(key, 60), "given twice");
    if (std::ranges::find(names, key) != names.end()) continue;
    if (others == nullptr || others->size() == kMaxOtherFields) return UnknownField(key, names);
    LE_TRY(Read(entry.val, (*others)[std::string(key)]));
  }
  return {};
}

Failure UnknownField(std::string_view key, std::span<const std::string_view> names) {
  return BadRequest("unknown field {}; the fields are {}", Quote(key), Join(names));
}

}  // namespace layoutenv::codec
