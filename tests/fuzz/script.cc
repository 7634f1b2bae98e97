#include "tests/fuzz/script.h"

#include <sodium.h>

#include "common/codec/json.h"
#include "tests/fuzz/properties.h"

namespace layoutenv::fuzz {
namespace {

void CopyWithBinary(const codec::Value& value, codec::Writer& writer) {
  constexpr std::string_view kMark = "hex:";
  if (codec::Text(value).starts_with(kMark)) {
    const std::string_view digits = codec::Text(value).substr(kMark.size());
    std::string bytes(digits.size(), '\0');
    std::size_t size = 0;
    const char* end = nullptr;
    sodium_hex2bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), digits.data(),
                   digits.size() / 2 * 2, nullptr, &size, &end);
    writer.Binary(bytes.substr(0, size));
  } else if (codec::IsArray(value)) {
    writer.Array(codec::Items(value).size());
    for (const codec::Value& item : codec::Items(value)) CopyWithBinary(item, writer);
  } else if (codec::IsMap(value)) {
    writer.Map(codec::Entries(value).size());
    for (const auto& entry : codec::Entries(value)) {
      CopyWithBinary(entry.key, writer);
      CopyWithBinary(entry.val, writer);
    }
  } else {
    writer.Copy(value);
  }
}

}  // namespace

std::vector<std::string_view> Parts(std::string_view input) {
  constexpr std::size_t kMostParts = 12;
  std::vector<std::string_view> parts;
  while (!input.empty() && parts.size() < kMostParts) {
    parts.push_back(input.substr(0, input.find("\n\n")));
    input.remove_prefix(std::min(parts.back().size() + 2, input.size()));
  }
  return parts;
}

std::string ToMessagePack(std::string_view part) {
  const Result<std::string> packed = codec::JsonToMessagePack(part);
  if (!packed) return std::string(part);
  codec::Parser parser;
  codec::Writer writer;
  CopyWithBinary(Demand(parser.Parse(*packed)), writer);
  return std::move(writer).Take();
}

}  // namespace layoutenv::fuzz
