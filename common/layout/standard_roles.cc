#include "common/layout/standard_roles.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace layoutenv::standard {
namespace {

constexpr auto kContentEndings =
    std::to_array<std::string_view>({"text", "title", "heading", "headline", "caption", "paragraph",
                                     "label", "list", "table", "logo", "icon", "pictogram"});
constexpr auto kContainerEndings =
    std::to_array<std::string_view>({"underlay", "background", "container", "frame", "group",
                                     "panel", "card", "bar", "item", "button", "input"});

char Folded(char letter) { return static_cast<char>(static_cast<unsigned char>(letter) | 0x20U); }

}  // namespace

Role RoleOf(const Element& element) {
  if (!element.text.empty() || element.font_size > 0) return Role::kContent;
  std::string_view type = element.type;
  type = type.substr(0, type.find_last_not_of("0123456789 _-.#") + 1);
  const auto ends_type = [type](std::string_view ending) {
    return type.size() >= ending.size() &&
           std::ranges::equal(type.substr(type.size() - ending.size()), ending, {}, Folded);
  };
  if (std::ranges::any_of(kContentEndings, ends_type)) return Role::kContent;
  return std::ranges::any_of(kContainerEndings, ends_type) ? Role::kContainer : Role::kSurface;
}

}  // namespace layoutenv::standard
