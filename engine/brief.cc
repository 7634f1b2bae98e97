#include "engine/brief.h"

#include <algorithm>

#include "engine/sample.h"

namespace layoutenv {
namespace {

// The fields that a kind of rule takes besides its elements, each between spaces.
struct Form {
  std::size_t least_elements;
  std::string_view required;
  std::string_view optional;
};

constexpr std::array<Form, Names(RuleKind{}).size()> kForms = {{
    {1, " target ", " min "},               // inside
    {1, " target ", ""},                    // layered
    {2, "", " min max tolerance "},         // stack
    {2, "", " min max tolerance "},         // row
    {2, " anchor ", " tolerance "},         // line
    {1, " anchor ", " target tolerance "},  // centred
    {2, " anchor ", " target tolerance "},  // balanced
    {1, " anchor ", " target min max "},    // margin
    {1, "", " w h tolerance "},             // size
    {1, "", " tolerance "},                 // stay
    {1, "", " tolerance "},                 // apart
    {1, "", " min max "},                   // clear
}};

// A visitor of a rule's Fields, which keeps the first fault of its optional ones.
struct FieldChecker {
  static void Required(std::string_view, const auto&) {}

  template <class T>
  void operator()(std::string_view name, const std::optional<T>& value) {
    if (!status || name == "text") return;
    const Form& form = kForms[static_cast<std::size_t>(kind)];
    const auto is_in = [&](std::string_view names) {
      return names.find(fmt::format(" {} ", name)) != std::string_view::npos;
    };
    if (!value && is_in(form.required)) {
      status = BadField(name, "missing, but a rule of the kind {} needs it", Name(kind));
    } else if (value && !is_in(form.required) && !is_in(form.optional)) {
      status = BadField(name, "a rule of the kind {} has no use for it", Name(kind));
    } else if constexpr (std::is_same_v<T, double>) {
      const bool may_be_negative = kind != RuleKind::kClear && (name == "min" || name == "max");
      if (value) {
        status = CheckRange(name, *value, may_be_negative ? -kMaxCoordinate : 0, kMaxCoordinate);
      }
    }
  }

  RuleKind kind;
  Result<> status = {};
};

Result<> CheckElements(const Rule& rule, int count) {
  const std::size_t least = kForms[static_cast<std::size_t>(rule.kind)].least_elements;
  if (rule.elements.size() < least ||
      (rule.kind == RuleKind::kBalanced && rule.elements.size() > 2)) {
    return BadField("elements", "a rule of the kind {} needs {} {}, not {}", Name(rule.kind),
                    rule.kind == RuleKind::kBalanced ? "exactly" : "at least", least,
                    rule.elements.size());
  }
  ElementSet named;
  if (rule.target) {
    LE_TRY(CheckRange("target", *rule.target, 0, count - 1));
    named[*rule.target] = true;
  }
  for (const int element : rule.elements) {
    LE_TRY(CheckRange("elements", element, 0, count - 1));
    if (named[element]) return BadField("elements", "the rule names element {} twice", element);
    named[element] = true;
  }
  return {};
}

Result<> CheckRule(const Rule& rule, int count) {
  FieldChecker checker{rule.kind};
  Rule::Fields(rule, checker);
  LE_TRY(std::move(checker.status));
  LE_TRY(CheckElements(rule, count));
  if (rule.kind != RuleKind::kClear && rule.max && rule.min.value_or(0) > *rule.max) {
    return BadField("max", "{} is less than min, {}", *rule.max, rule.min.value_or(0));
  }
  if (rule.w == 0 || rule.h == 0) return BadRequest("w and h must be above 0");
  if (!rule.anchor || rule.kind == RuleKind::kLine) return {};
  const bool wants_edge = rule.kind == RuleKind::kMargin;
  if (wants_edge == (SideOf(*rule.anchor) != 1)) return {};
  return BadField("anchor", "a rule of the kind {} takes {}, not {}", Name(rule.kind),
                  wants_edge ? "LEFT, RIGHT, TOP or BOTTOM" : "CENTER_X or CENTER_Y",
                  Name(*rule.anchor));
}

}  // namespace

Result<> CheckBrief(const Brief& brief, std::size_t elements) {
  std::size_t ids = 0;
  for (const Rule& rule : brief) ids += rule.elements.size();
  if (ids > kMaxBriefIds) {
    return Fail(ErrorCode::kTooLarge, "brief: its rules list {} ids, and the limit is {}", ids,
                kMaxBriefIds);
  }
  int apart_rules = 0;
  for (std::size_t i = 0; i < brief.size(); ++i) {
    LE_TRY_IN(fmt::format("brief[{}]", i), CheckRule(brief[i], static_cast<int>(elements)));
    apart_rules += brief[i].kind == RuleKind::kApart;
    if (apart_rules > 1) {
      return BadField(fmt::format("brief[{}]", i),
                      "a brief has one rule of the kind apart; name exceptions as layered");
    }
  }
  return {};
}

}  // namespace layoutenv
