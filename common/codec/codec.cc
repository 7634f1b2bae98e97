#include "common/codec/codec.h"

#include <algorithm>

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

Failure FieldReader::RefuseOtherKey(std::span<const std::string_view> names) const {
  std::vector<std::string_view> seen;
  for (const auto& entry : entries_) {
    if (!IsText(entry.key)) return Expected("text as a field's name", entry.key);
    const std::string_view key = Text(entry.key);
    if (std::ranges::find(names, key) == names.end()) {
      return BadRequest("unknown field {}; the fields are {}", Quote(key), Join(names));
    }
    if (std::ranges::find(seen, key) != seen.end()) return BadField(key, "given twice");
    seen.push_back(key);
  }
  InvariantBroken("some key was not taken", __FILE__, __LINE__);
}

}  // namespace layoutenv::codec
