#include "engine/rules/standard_v1/roles.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace layoutenv::standard {
namespace {

constexpr auto kContentEndings =
    std::to_array<std::string_view>({"text", "title", "heading", "headline", "caption", "paragraph",
                                     "label", "list", "table", "logo", "icon", "pictogram"});
constexpr auto kContainerEndings = std::to_array<std::string_view>(
    {"background", "container", "frame", "group", "panel", "card", "bar", "item", "input"});

char Folded(char letter) { return static_cast<char>(static_cast<unsigned char>(letter) | 0x20U); }

}  // namespace

Role RoleOf(const Element& element) {
  std::string_view type = element.type;
  type = type.substr(0, type.find_last_not_of("0123456789 _-.#") + 1);
  const auto ends_type = [type](std::string_view ending) {
    return type.size() >= ending.size() &&
           std::ranges::equal(type.substr(type.size() - ending.size()), ending, {}, Folded);
  };
  if (ends_type("action") || ends_type("cta")) return Role::kAction;
  if (element.has_text() || std::ranges::any_of(kContentEndings, ends_type)) {
    return Role::kContent;
  }
  if (ends_type("underlay") || ends_type("button")) return Role::kPlate;
  return std::ranges::any_of(kContainerEndings, ends_type) ? Role::kContainer : Role::kSurface;
}

}  // namespace layoutenv::standard
