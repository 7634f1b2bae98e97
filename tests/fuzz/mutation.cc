#include "tests/fuzz/mutation.h"

#include <algorithm>
#include <array>

namespace layoutenv::fuzz {
namespace {

// clang-format off
constexpr auto kNumbers = std::to_array<std::string_view>({
    "0", "1", "2", "3", "-1", "-0.0", "0.5", "1.0", "10", "-10", "64", "256", "257", "1e-9", "2e-9",
    "1e-300", "5e-324", "1e6", "1e9", "1e39", "1e308", "-1e308", "2147483647", "-2147483648",
    "4294967296", "9223372036854775807", "-9223372036854775808", "18446744073709551615"});
constexpr auto kOthers = std::to_array<std::string_view>({
    "null", "true", "false", "[]", "{}", "[[]]", R"("")", R"("a")", R"("b")", R"(":")", R"("hex:")",
    R"("hex:ff")", R"("\u0000")", R"("\u001b[2J\n")", R"("\u202e\u00e9\ud83d\ude00")"});
// clang-format on

// From `begin` to the comma, bracket or line break that ends it.
std::string_view ValueAt(std::string_view text, std::size_t begin) {
  std::size_t end = begin;
  bool quoted = false;
  for (int depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    quoted ^= c == '"';
    end += c == '\\';
    if (quoted) continue;
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth < 0 || (depth == 0 && (c == ',' || c == '\n'))) break;
  }
  return text.substr(begin, end - begin);
}

// The place after one of the marks, or the end.
std::size_t PickPlace(std::string_view text, std::string_view marks, Random& random) {
  const std::size_t mark = text.find_first_of(marks, random.Below(text.size()));
  return std::min({mark, text.find_last_of(marks), text.size() - 1}) + 1;
}

}  // namespace

std::string JsonMutator::Mutate(std::string text, Random& random) {
  if (text.empty()) return text;
  const std::string member(ValueAt(text, PickPlace(text, "{,", random)));
  const std::size_t colon = member.find("\":");
  if (colon < 24 && members_.size() < 1000) members_[member.substr(0, colon)] = member;

  std::size_t place = PickPlace(text, ":[,", random);
  std::string value(ValueAt(text, place));
  const std::uint64_t choice = random.Below(8);
  if (choice == 0) return text.insert(place, value + ",");
  if (choice == 1) return text.erase(place, value.size() + 1);
  if (choice <= 3 && !members_.empty()) {
    const auto known = std::next(members_.begin(), static_cast<int>(random.Below(members_.size())));
    return text.insert(PickPlace(text, "{", random), known->second + ",");
  }
  if (const std::size_t name = value.find("\":"); name < value.find_first_of("[{")) {
    place += name + 2;
    value.erase(0, name + 2);
  }
  if (choice == 4) {
    const std::string other(ValueAt(text, PickPlace(text, ":", random)));
    return text.replace(place, value.size(), other);
  }
  return text.replace(place, value.size(),
                      choice == 5 ? random.Pick(kOthers) : random.Pick(kNumbers));
}

}  // namespace layoutenv::fuzz
