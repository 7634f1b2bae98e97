#include "gateway/json_reader.h"

#include <algorithm>
#include <array>

#include "common/codec/json.h"

namespace layoutenv::gateway {
namespace {

constexpr std::array<std::string_view, 3> kNonFiniteWords = {"NaN", "Infinity", "-Infinity"};

// Python writes NaN and infinity as bare words, which JSON lacks. As text they do no harm in a
// column that is ignored or in a note, and a field that wants a number refuses them by name.
std::string QuoteNonFinite(std::string_view json) {
  std::string quoted;
  bool in_text = false;
  while (!json.empty()) {
    const auto starts = [&](std::string_view word) { return json.starts_with(word); };
    const auto* word =
        in_text ? kNonFiniteWords.end() : std::ranges::find_if(kNonFiniteWords, starts);
    if (word != kNonFiniteWords.end()) {
      quoted.append("\"").append(*word).append("\"");
      json.remove_prefix(word->size());
      continue;
    }
    in_text ^= json.front() == '"';
    const std::string_view next = json.substr(0, in_text && json.front() == '\\' ? 2 : 1);
    quoted += next;
    json.remove_prefix(next.size());
  }
  return quoted;
}

}  // namespace

Result<codec::Value> JsonReader::Read(std::string_view json) {
  Result<std::string> packed = codec::JsonToMessagePack(json, kMaxJsonValues);
  const auto occurs = [&](std::string_view word) { return json.find(word) != std::string::npos; };
  if (!packed && packed.error().code != ErrorCode::kTooLarge &&
      std::ranges::any_of(kNonFiniteWords, occurs)) {
    packed = codec::JsonToMessagePack(QuoteNonFinite(json), kMaxJsonValues);
  }
  packed_ = LE_TRY(std::move(packed));
  return parser_.Parse(packed_);
}

}  // namespace layoutenv::gateway
