#include "engine/rules/standard_v2/sentences.h"

#include <fmt/format.h>

#include <charconv>
#include <cstring>
#include <span>

#include "common/core/text.h"

namespace layoutenv::standard_v2 {
namespace {

constexpr auto kAnchors = std::to_array<std::string_view>(
    {"left edge", "centre in x", "right edge", "top edge", "centre in y", "bottom edge"});
constexpr auto kSides = std::to_array<std::string_view>({"left", "", "right", "top", "", "bottom"});
constexpr auto kInward =
    std::to_array<std::string_view>({"right of", "", "left of", "below", "", "above"});
constexpr auto kDirections = std::to_array<std::string_view>(
    {"right", "left", "down", "up", "wider", "narrower", "taller", "shorter"});

std::string_view Words(const auto& table, auto value) {
  return table[static_cast<std::size_t>(value)];
}

// Such as "element 2" or "elements 2, 5 and 7".
std::string Listed(std::span<const int> ids) {
  if (ids.size() == 1) return fmt::format("element {}", ids[0]);
  return fmt::format("elements {} and {}", fmt::join(ids.first(ids.size() - 1), ", "), ids.back());
}

std::string Target(const Rule& rule) {
  return rule.target ? fmt::format("element {}", *rule.target) : "the canvas";
}

std::string Limits(const Rule& rule) {
  return rule.max ? fmt::format("{} to {}", *rule.min, *rule.max)
                  : fmt::format("at least {}", *rule.min);
}

std::string Gaps(const Rule& rule) {
  return fmt::format("{} come in this order from {}, with {} of {}{}", Listed(rule.elements),
                     rule.kind == RuleKind::kStack ? "top to bottom" : "left to right",
                     rule.elements.size() > 2 ? "gaps" : "a gap", Limits(rule),
                     rule.tolerance ? fmt::format(", equal to within {}", *rule.tolerance) : "");
}

std::string Margin(const Rule& rule, std::string_view who) {
  const std::string edge = fmt::format("the {} of {} is", Words(kAnchors, *rule.anchor), who);
  if (rule.max == -*rule.min) {
    return fmt::format("{} on that of {}, to within {}", edge, Target(rule), *rule.max);
  }
  if (!rule.max && rule.min < 0) {
    return fmt::format("{} at most {} beyond that of {}", edge, -*rule.min, Target(rule));
  }
  if (rule.max && rule.max <= 0) {
    return fmt::format("{} {} to {} beyond that of {}", edge, 0 - *rule.max, -*rule.min,
                       Target(rule));
  }
  return fmt::format("{} {} {} that of {}", edge, Limits(rule), Words(kInward, *rule.anchor),
                     Target(rule));
}

std::string Size(const Rule& rule, std::string_view who, std::string_view ending) {
  if (!rule.w && !rule.h) return fmt::format("{} keep{} the starting size", who, ending);
  const auto side = [](std::string_view name, std::optional<double> size) {
    return size ? fmt::format("a {} of {}", name, *size) : fmt::format("the starting {}", name);
  };
  return fmt::format("{} need{} {} and {}", who, ending, side("width", rule.w),
                     side("height", rule.h));
}

// The sentence without its tolerance, its capital letter and its full stop.
std::string Clause(const Rule& rule, std::size_t elements) {
  const bool is_one = rule.elements.size() == 1;
  const std::string who =
      !is_one && rule.elements.size() == elements ? "all elements" : Listed(rule.elements);
  const std::string_view s = is_one ? "s" : "";
  const Anchor anchor = rule.anchor.value_or(Anchor::kLeft);
  const bool in_x = AxisOf(anchor) == 0;
  switch (rule.kind) {
    case RuleKind::kInside:
      if (rule.min < 0) {
        return fmt::format("{} lie{} on {}, at most {} beyond its edges", who, s, Target(rule),
                           -*rule.min);
      }
      return fmt::format("{} lie{} on {}, at least {} inside its edges", who, s, Target(rule),
                         *rule.min);
    case RuleKind::kLayered:
      return fmt::format("{} may overlap {}", who, Target(rule));
    case RuleKind::kStack:
    case RuleKind::kRow:
      return Gaps(rule);
    case RuleKind::kLine:
      return fmt::format("{} share their {}", who, Words(kAnchors, anchor));
    case RuleKind::kCentred:
      return fmt::format("{} {} centred in {} on {}", who, is_one ? "is" : "are", in_x ? "x" : "y",
                         Target(rule));
    case RuleKind::kBalanced:
      return fmt::format("on {}, the {} margin of element {} equals the {} margin of element {}",
                         Target(rule), in_x ? "left" : "top", rule.elements[0],
                         in_x ? "right" : "bottom", rule.elements[1]);
    case RuleKind::kMargin:
      return Margin(rule, is_one ? who : "each of " + Listed(rule.elements));
    case RuleKind::kSize:
      return Size(rule, who, s);
    case RuleKind::kStay:
      return fmt::format("{} stay{} in the starting place", who, s);
    case RuleKind::kApart:
      return fmt::format(
          "no two of {} overlap by more than {}, unless a rule puts one on the other",
          who == "all elements" ? "the elements" : who, *rule.tolerance);
    case RuleKind::kClear:
      return fmt::format("{} keep{} {}off {}the picture's subject", who, s,
                         *rule.min > 0 ? fmt::format("{} ", *rule.min) : "",
                         *rule.max > 0.1 ? "the most striking part of " : "");
  }
  return {};
}

// Observations have many defects at every step, and this is several times faster than fmt::format.
class Appender {
 public:
  [[gnu::always_inline]] Appender& operator<<(std::string_view words) {
    std::memcpy(RoomFor(words.size()), words.data(), words.size());
    size_ += words.size();
    return *this;
  }
  Appender& operator<<(int id) {
    char* const out = RoomFor(kMostDecimalBytes);
    size_ += std::to_chars(out, out + kMostDecimalBytes, id).ptr - out;
    return *this;
  }
  Appender& operator<<(double length) {
    char* const out = RoomFor(kMostDecimalBytes);
    size_ += WriteThreeDecimals(out, length) - out;
    return *this;
  }

  std::string_view text() const { return {bytes_.data(), size_}; }

 private:
  [[gnu::always_inline]] char* RoomFor(std::size_t count) {
    LE_CHECK(size_ + count <= bytes_.size());
    return bytes_.data() + size_;
  }

  std::array<char, 256> bytes_;
  std::size_t size_ = 0;
};

void AppendRange(Appender& out, const Rule& rule) {
  if (rule.max) {
    out << ", not " << *rule.min << " to " << *rule.max;
  } else {
    out << ", not at least " << *rule.min;
  }
}

std::string_view GapSide(const Rule& rule, int element, int other) {
  const bool follows =
      std::ranges::find(rule.elements, element) > std::ranges::find(rule.elements, other);
  if (rule.kind == RuleKind::kStack) return follows ? "below" : "above";
  return follows ? "right of" : "left of";
}

void AppendReason(Appender& out, const Defect& defect, const Rule& rule,
                  std::optional<double> value) {
  const int other = defect.elements.back();
  const auto target = [&] { rule.target ? out << "element " << other : out << "the canvas"; };
  switch (rule.kind) {
    case RuleKind::kInside:
      out << "it must lie ";
      (rule.min > 0 ? out << *rule.min << " inside" : out << "within")
          << " the edges of element " << other;
      break;
    case RuleKind::kStack:
    case RuleKind::kRow:
      out << "its gap " << GapSide(rule, defect.elements[0], other) << " element " << other;
      if (value) {
        AppendRange(out << " is " << *value, rule);
      } else {
        out << " differs from the others";
      }
      break;
    case RuleKind::kLine:
      out << "its " << Words(kAnchors, *rule.anchor) << " is off that of element " << other;
      break;
    case RuleKind::kCentred:
      out << "it is off the centre of ";
      target();
      break;
    case RuleKind::kBalanced:
      out << (AxisOf(*rule.anchor) == 0 ? "its right margin differs from the left"
                                        : "its bottom margin differs from the top")
          << " margin of element " << rule.elements[0] << " on ";
      target();
      break;
    case RuleKind::kMargin:
      out << "its " << Words(kSides, *rule.anchor) << " margin on ";
      target();
      out << " is " << (1 - SideOf(*rule.anchor)) * value.value_or(0);
      AppendRange(out, rule);
      break;
    case RuleKind::kSize:
      if (const auto& side = defect.direction < Direction::kTaller ? rule.w : rule.h) {
        out << (defect.direction < Direction::kTaller ? "its width" : "its height") << " must be "
            << *side;
      } else {
        out << "its size is wrong";
      }
      break;
    case RuleKind::kStay:
      out << "it has left its place";
      break;
    case RuleKind::kLayered:
    case RuleKind::kApart:
      out << "it overlaps element " << other;
      break;
    case RuleKind::kClear:
      out << "it is too close to the picture's subject";
      break;
  }
}

}  // namespace

std::string SentenceOf(const Rule& rule, std::size_t elements) {
  std::string text = Clause(rule, elements);
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  using enum RuleKind;
  const bool has_said_it = rule.kind == kStack || rule.kind == kRow || rule.kind == kApart;
  if (rule.tolerance && !has_said_it) text += fmt::format(", to within {}", *rule.tolerance);
  return text + '.';
}

void WriteSentence(Defect& defect, const Rule& rule, std::optional<double> value) {
  Appender out;
  out << (rule.kind == RuleKind::kSize ? "Make element " : "Move element ") << defect.elements[0]
      << " " << Words(kDirections, defect.direction) << " by " << defect.amount << ": ";
  AppendReason(out, defect, rule, value);
  out << ".";
  defect.text = out.text();
}

}  // namespace layoutenv::standard_v2
