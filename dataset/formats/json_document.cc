#include "dataset/formats/json_document.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "common/codec/json.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";

void SkipSpace(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kJsonSpace), text.size()));
}

bool Consume(std::string_view& text, char mark) {
  SkipSpace(text);
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

// The length of the value that the text starts with, or 0 if it does not end.
std::size_t ValueLength(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[') && !text.starts_with('"'))
    return std::min(text.find_first_of(",]} \t\r\n"), text.size());
  std::size_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted) {
      at += c == '\\';
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    }
    if (depth == 0 && !quoted) return at + 1;
  }
  return 0;
}

// Empty if no whole value comes next.
std::string_view TakeValue(std::string_view& text) {
  SkipSpace(text);
  const std::string_view value = text.substr(0, ValueLength(text));
  text.remove_prefix(value.size());
  return value;
}

// Calls `take_part` between the commas, and says whether the piece is well formed.
bool Walk(std::string_view piece, char open, char close, const auto& take_part) {
  if (!Consume(piece, open)) return false;
  if (Consume(piece, close)) return piece.empty();
  do {
    if (!take_part(piece)) return false;
  } while (Consume(piece, ','));
  return Consume(piece, close) && piece.empty();
}

bool IsWholeObject(std::string_view line) {
  line = Trim(line);
  return line.starts_with('{') && ValueLength(line) == line.size();
}

// Python writes NaN and Infinity, which JSON lacks. The first is how pandas says that a value is
// missing, and the second becomes text, which no field takes for a number.
std::string WithoutPythonNumbers(std::string_view text) {
  constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"NaN", "null"}, {"Infinity", R"("Infinity")"}, {"-Infinity", R"("-Infinity")"}});
  std::string json;
  while (!text.empty()) {
    const auto* spelling = std::ranges::find_if(
        kSpellings, [text](const auto& pair) { return text.starts_with(pair.first); });
    if (spelling != kSpellings.end()) {
      json += spelling->second;
      text.remove_prefix(spelling->first.size());
      continue;
    }
    const std::size_t length = text.starts_with('"') ? ValueLength(text) : 1;
    if (length == 0) return json += text;
    json += text.substr(0, length);
    text.remove_prefix(length);
  }
  return json;
}

Result<std::string> Transcode(std::string_view json) {
  Result<std::string> packed = codec::JsonToMessagePack(json);
  return packed ? std::move(packed) : codec::JsonToMessagePack(WithoutPythonNumbers(json));
}

// The next number in a message, which then starts behind it.
std::size_t TakeCount(std::string_view& message) {
  message.remove_prefix(std::min(message.find_first_of("0123456789"), message.size()));
  std::size_t count = 0;
  const char* first = &*message.begin();
  message.remove_prefix(std::from_chars(first, first + message.size(), count).ptr - first);
  return count;
}

}  // namespace

std::vector<std::string_view> JsonDocument::Roots() const {
  std::string_view rest = Trim(text_);
  const std::size_t first_break = rest.find('\n');
  // The last line vouches for a file whose first line is broken.
  const bool by_lines =
      first_break != std::string_view::npos && rest.starts_with('{') &&
      (IsWholeObject(rest.substr(0, first_break)) || IsWholeObject(rest.substr(rest.rfind('\n'))));
  std::vector<std::string_view> roots;
  for (; !rest.empty(); rest = Trim(rest)) {
    const std::string_view reach = by_lines ? rest.substr(0, rest.find('\n')) : rest;
    const std::size_t length =
        reach.front() == '{' || reach.front() == '[' ? ValueLength(reach) : 0;
    roots.push_back(length > 0 ? reach.substr(0, length) : reach);
    rest.remove_prefix(roots.back().size());
    Consume(rest, ',');
  }
  return roots;
}

Result<std::vector<std::string_view>> JsonDocument::Items(std::string_view list) {
  std::vector<std::string_view> items;
  const auto take = [&](std::string_view& rest) {
    return !items.emplace_back(TakeValue(rest)).empty();
  };
  if (!Walk(list, '[', ']', take)) return Refuse(list, "a list");
  return items;
}

Result<std::vector<JsonDocument::Member>> JsonDocument::Members(std::string_view object) {
  std::vector<Member> members;
  const auto take = [&](std::string_view& rest) {
    const std::string_view key = TakeValue(rest);
    if (!key.starts_with('"') || !Consume(rest, ':')) return false;
    members.push_back({key.substr(1, key.size() - 2), TakeValue(rest)});
    return !members.back().value.empty();
  };
  if (!Walk(object, '{', '}', take)) return Refuse(object, "a map");
  return members;
}

Failure JsonDocument::Refuse(std::string_view piece, std::string_view expected) {
  const Result<codec::Value> value = Parse(piece);
  return value ? codec::Expected(expected, *value) : Failure(value.error());
}

Result<codec::Value> JsonDocument::Parse(std::string_view piece) {
  Result<std::string> packed = Transcode(piece);
  if (packed) {
    packed_ = *std::move(packed);
    return parser_.Parse(packed_);
  }
  // The parser counts from the start of the piece.
  std::string_view message = packed.error().message;
  if (!message.starts_with("not JSON: parse error at line")) return Failure(packed.error());
  const std::size_t line = TakeCount(message);
  const std::size_t column = TakeCount(message);
  const std::size_t first_line = LineOf(piece);
  std::string_view advice;
  if (message.find("after backslash") != std::string_view::npos) {
    advice = R"(; in a path, write / or \\ for each \)";
  } else if (message.find(R"(\xe2')") != std::string_view::npos) {
    advice = "; JSON needs straight quotes, not curly ones";
  }
  return BadRequest("not JSON at line {}, column {}{}{}", first_line + line - 1,
                    column + (line == 1 ? counted_ - line_start_ : 0), message, advice);
}

Result<codec::Value> JsonDocument::ParseMembers(std::string_view piece,
                                                std::span<const std::string_view> names) {
  if (!piece.starts_with('{')) return Parse(piece);
  std::string object = "{";
  for (const Member& member : LE_TRY(Members(piece))) {
    const auto spelt = [&](std::string_view name) { return Spells(member.key, name); };
    if (std::ranges::none_of(names, spelt)) continue;
    object.append(object.size() > 1 ? ",\"" : "\"")
        .append(member.key)
        .append("\":")
        .append(member.value);
  }
  Result<std::string> packed = Transcode(object + "}");
  // The piece itself has the same error, and a place in the file for it.
  if (!packed) return Parse(piece);
  packed_ = *std::move(packed);
  return parser_.Parse(packed_);
}

std::size_t JsonDocument::LineOf(std::string_view piece) {
  const auto offset = static_cast<std::size_t>(piece.data() - text_.data());
  if (offset < counted_) {
    counted_ = line_start_ = 0;
    line_ = 1;
  }
  for (; counted_ < offset; ++counted_) {
    if (text_[counted_] != '\n') continue;
    ++line_;
    line_start_ = counted_ + 1;
  }
  return line_;
}

std::string_view FindMember(const std::vector<JsonDocument::Member>& members,
                            std::string_view name) {
  for (const auto& [key, value] : members) {
    if (Spells(key, name) && value != "null" && value != "NaN") return value;
  }
  return {};
}

}  // namespace layoutenv::formats
