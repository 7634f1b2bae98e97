#include "dataset/formats/loose_fields.h"

#include "dataset/formats/text_file.h"

namespace layoutenv::formats {

using codec::Value;

Result<const Value*> FindLoosely(const Value& map, std::string_view name) {
  if (!codec::IsMap(map)) return codec::Expected("a map", map);
  const Value* found = nullptr;
  for (const auto& [key, value] : codec::Entries(map)) {
    if (!Spells(codec::Text(key), name)) continue;
    if (value.is_nil() || (codec::IsText(value) && codec::Text(value).empty())) continue;
    if (found != nullptr) return BadField(name, "given twice");
    found = &value;
  }
  return found;
}

Result<double> AsNumber(const Value& value) {
  return codec::IsText(value) ? ParseNumber(codec::Text(value)) : codec::ReadNumber(value);
}

Result<bool> AsFlag(const Value& value) {
  const std::string word = AsciiLower(Trim(AsText(value).value_or(codec::Describe(value))));
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  return codec::Expected("true or false", value);
}

Result<std::string> AsText(const Value& value) {
  if (codec::IsText(value)) return std::string(codec::Text(value));
  if (!codec::ReadNumber(value)) return codec::Expected("text", value);
  return codec::Describe(value);
}

Result<std::string> AsName(const Value& value) { return std::string(Trim(LE_TRY(AsText(value)))); }

Result<std::string> AsPath(const Value& value) {
  std::string path = LE_TRY(AsName(value));
  std::ranges::replace(path, '\\', '/');
  return path;
}

Result<std::vector<double>> AsNumberList(const Value& value, std::size_t count) {
  if (codec::IsText(value)) return ParseNumbers(codec::Text(value), count);
  if (codec::Items(value).size() != count) {
    return codec::Expected(fmt::format("a list of {} numbers", count), value);
  }
  std::vector<double> numbers;
  numbers.reserve(count);
  for (const Value& item : codec::Items(value)) {
    numbers.push_back(LE_TRY_IN(fmt::format("[{}]", numbers.size()), AsNumber(item)));
  }
  return numbers;
}

}  // namespace layoutenv::formats
