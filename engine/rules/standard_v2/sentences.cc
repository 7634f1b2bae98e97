#include "engine/rules/standard_v2/sentences.h"

#include <fmt/format.h>

#include <span>

#include "common/core/text.h"

namespace layoutenv::standard_v2 {
namespace {

constexpr auto kAnchors = std::to_array<std::string_view>(
    {"left edge", "centre in x", "right edge", "top edge", "centre in y", "bottom edge"});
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
      return fmt::format("the {} of {} is {} {} that of {}", Words(kAnchors, anchor),
                         is_one ? who : "each of " + Listed(rule.elements), Limits(rule),
                         Words(kInward, anchor), Target(rule));
    case RuleKind::kSize:
      return Size(rule, who, s);
    case RuleKind::kStay:
      return fmt::format("{} stay{} in the starting place", who, s);
    case RuleKind::kApart:
      return fmt::format("{} keep{} off each other, unless a rule puts one on another", who, s);
    case RuleKind::kClear:
      return fmt::format("{} keep{} {}off {}the picture's subject", who, s,
                         *rule.min > 0 ? fmt::format("{} ", *rule.min) : "",
                         *rule.max > 0.1 ? "the most striking part of " : "");
  }
  return {};
}

// Observations have many defects at every step, and this is several times faster than fmt::format.
struct Appender {
  Appender& operator<<(std::string_view words) {
    text += words;
    return *this;
  }
  Appender& operator<<(int id) { return *this << fmt::format_int(id).c_str(); }
  Appender& operator<<(double length) {
    AppendThreeDecimals(text, length);
    return *this;
  }

  std::string text;
};

void AppendRange(Appender& out, const Rule& rule) {
  if (rule.max) {
    out << ", not " << *rule.min << " to " << *rule.max;
  } else {
    out << ", not at least " << *rule.min;
  }
}

void AppendReason(Appender& out, const Defect& defect, const Rule& rule,
                  std::optional<double> value) {
  const int other = defect.elements.back();
  const auto target = [&] { rule.target ? out << "element " << other : out << "the canvas"; };
  switch (rule.kind) {
    case RuleKind::kInside:
      out << "it must lie well on element " << other;
      break;
    case RuleKind::kStack:
    case RuleKind::kRow:
      out << "its gap " << (rule.kind == RuleKind::kStack ? "below" : "right of") << " element "
          << other;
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
      out << "its margin differs from that of element " << rule.elements[0] << " on ";
      target();
      break;
    case RuleKind::kMargin:
      out << "its " << Words(kAnchors, *rule.anchor) << " is "
          << (1 - SideOf(*rule.anchor)) * *value << " " << Words(kInward, *rule.anchor)
          << " that of ";
      target();
      AppendRange(out, rule);
      break;
    case RuleKind::kSize:
      out << "its size is wrong";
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
  const bool has_gaps = rule.kind == RuleKind::kStack || rule.kind == RuleKind::kRow;
  if (rule.tolerance && !has_gaps) text += fmt::format(", to within {}", *rule.tolerance);
  return text + '.';
}

std::string SentenceOf(const Defect& defect, const Rule& rule, std::optional<double> value) {
  Appender out;
  out.text.reserve(128);
  out << (rule.kind == RuleKind::kSize ? "Make element " : "Move element ") << defect.elements[0]
      << " " << Words(kDirections, defect.direction) << " by " << defect.amount << ": ";
  AppendReason(out, defect, rule, value);
  out << ".";
  return std::move(out.text);
}

}  // namespace layoutenv::standard_v2
