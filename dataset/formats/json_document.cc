#include "dataset/formats/json_document.h"

#include <algorithm>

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

}  // namespace

bool IsJsonLines(std::string_view text) {
  text = Trim(text);
  const std::size_t first_break = text.find('\n');
  if (first_break == std::string_view::npos) return false;
  if (IsWholeObject(text.substr(0, first_break))) return true;
  // A list is cut short, and not JSON Lines, if its first line leaves it open.
  if (text.starts_with('[') && ValueLength(text.substr(0, first_break)) == 0) return false;
  if (IsWholeObject(text.substr(text.rfind('\n')))) return true;
  // Within one value, a comma would stand between two objects.
  const std::string_view rest = Trim(text.substr(first_break));
  const std::size_t second_break = std::min(rest.find('\n'), rest.size());
  return IsWholeObject(rest.substr(0, second_break)) &&
         Trim(rest.substr(second_break)).starts_with('{');
}

std::vector<std::string_view> JsonDocument::Roots() const {
  std::string_view rest = Trim(text_);
  const bool by_lines = IsJsonLines(rest);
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

std::vector<std::string_view> JsonDocument::IndentedItems() const {
  std::string_view rest = Trim(text_);
  if (!Consume(rest, '[') || !rest.ends_with("\n]")) return {};
  rest.remove_suffix(2);
  const std::size_t first = rest.find_first_not_of(kJsonSpace);
  const std::size_t line_break = rest.rfind('\n', first);
  if (first == std::string_view::npos || line_break == std::string_view::npos || rest[first] != '{')
    return {};
  const std::string_view opening = rest.substr(line_break, first + 1 - line_break);
  // Without indentation, an item's own inner objects could start lines too.
  if (opening.size() == 2 && Trim(rest.substr(first, rest.find('\n', first) - first)) == "{")
    return {};
  std::vector<std::string_view> items;
  for (rest.remove_prefix(line_break); !rest.empty();) {
    const std::size_t length = std::min(rest.find(opening, 1), rest.size());
    const std::string_view item = Trim(rest.substr(0, length));
    items.push_back(Trim(item.substr(0, item.size() - item.ends_with(','))));
    rest.remove_prefix(length);
  }
  return items;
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
  const std::size_t line = LineOf(piece);
  return parser_.Parse(
      piece, {.nan_is_nil = true, .first_line = line, .first_column = 1 + counted_ - line_start_});
}

Result<codec::Value> JsonDocument::ParseMembers(std::string_view object,
                                                const std::vector<Member>& members,
                                                std::span<const std::string_view> names) {
  std::string chosen = "{";
  for (const Member& member : members) {
    const auto spelt = [&](std::string_view name) { return Spells(member.key, name); };
    if (std::ranges::none_of(names, spelt)) continue;
    chosen.append(chosen.size() > 1 ? ",\"" : "\"")
        .append(member.key)
        .append("\":")
        .append(member.value);
  }
  const Result<codec::Value> value = parser_.Parse(chosen + "}", {.nan_is_nil = true});
  // The object itself has the same error, and a place in the file for it.
  return value ? value : Parse(object);
}

std::size_t JsonDocument::LineOf(std::string_view piece) {
  const auto offset = static_cast<std::size_t>(piece.data() - text_.data());
  if (offset < counted_) {
    line_ -= std::ranges::count(text_.substr(offset, counted_ - offset), '\n');
    line_start_ = text_.substr(0, offset).rfind('\n') + 1;
    counted_ = offset;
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
