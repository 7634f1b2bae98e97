#include "gateway/near_misses.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "common/core/text.h"

namespace layoutenv::gateway {
namespace {

constexpr std::size_t kLongestNearMiss = 64;

// These are one edit from a key of ours, and yet usual names of other things.
constexpr auto kOtherWords = std::to_array<std::string_view>(
    {"_id",     "ask",  "box",   "code", "date",    "episode_idx", "feed",   "fun",
     "heights", "how",  "made",  "mask", "model",   "more",        "move",   "need",
     "next",    "node", "noisy", "ran",  "resumed", "roles",       "ruler",  "sampled",
     "sampler", "seek", "seen",  "send", "shop",    "shot",        "simple", "slow",
     "speed",   "stem", "stop",  "talk", "test",    "trace",       "typed"});

// In lower case, and without separators.
std::string LettersOf(std::string_view key) {
  std::string letters = AsciiLower(key);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return letters;
}

// An edit adds, drops or changes a letter, or swaps two neighbours.
bool IsWithinEdits(std::string_view a, std::string_view b, std::size_t edits) {
  if (a.size() > b.size() + edits || b.size() > a.size() + edits) return false;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return true;
  if (edits == 0) return false;
  const auto rest_fits = [&](std::size_t from_a, std::size_t from_b) {
    return IsWithinEdits(a.substr(from_a), b.substr(from_b), edits - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return rest_fits(1, 1) || rest_fits(1, 0) || rest_fits(0, 1) || (swapped && rest_fits(2, 2));
}

// The longer a key, the less likely it is that another word is close to it.
std::size_t EditsToForgive(std::string_view letters) {
  if (letters.size() < 3) return 0;
  return letters.size() < 10 ? 1 : 2;
}

bool IsOneLonger(std::string_view longer, std::string_view shorter, std::string_view endings) {
  return longer.size() == shorter.size() + 1 && longer.starts_with(shorter) &&
         endings.find(longer.back()) != std::string_view::npos;
}

}  // namespace

void KnownKeys::Add(std::string_view name, bool (*accepts)(const codec::Value&)) {
  keys_.push_back({name, LettersOf(name), accepts});
}

Result<> KnownKeys::Check(const codec::Value& map) const {
  for (const auto& entry : codec::Entries(map))
    LE_TRY(CheckKey(codec::Text(entry.key), &entry.val));
  return {};
}

Result<> KnownKeys::CheckQuery(const HttpRequest& request) const {
  for (const std::string& name : request.ParameterNames()) LE_TRY(CheckKey(name, nullptr));
  return {};
}

Result<> KnownKeys::CheckKey(std::string_view key, const codec::Value* value) const {
  if (key.size() > kLongestNearMiss || std::ranges::find(keys_, key, &Key::name) != keys_.end() ||
      std::ranges::count(kOtherWords, AsciiLower(key)) > 0) {
    return {};
  }
  const std::string letters = LettersOf(key);
  for (const Key& ours : keys_) {
    if (!IsWithinEdits(letters, ours.letters, EditsToForgive(ours.letters))) continue;
    if (IsOneLonger(letters, ours.letters, "0123456789")) continue;
    // A list of "images" or a row's "weight" is another thing, as its value shows.
    const bool differs_in_number =
        IsOneLonger(letters, ours.letters, "s") || IsOneLonger(ours.letters, letters, "s");
    if (differs_in_number && value != nullptr && (value->is_nil() || !ours.accepts(*value))) {
      continue;
    }
    return BadRequest("unknown field {}; did you mean {}? If not, give it a less similar name",
                      Quote(key), Quote(ours.name));
  }
  return {};
}

}  // namespace layoutenv::gateway
