#include "dataset/playback/type_code.h"

#include <algorithm>
#include <array>

#include "common/core/hash.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

// The types of the generator and of the public datasets have the codes from 1, in this order, since
// a hash into so few codes would give some of them the same. The others share the remaining codes.
constexpr auto kKnownTypes = std::to_array<std::string_view>({"title",
                                                              "subtitle",
                                                              "bodytext",
                                                              "calls to action",
                                                              "underlay",
                                                              "logo",
                                                              "name",
                                                              "website",
                                                              "date",
                                                              "location",
                                                              "detailed items",
                                                              "menu items",
                                                              "phone number",
                                                              "social media",
                                                              "others",
                                                              "text",
                                                              "embellishment",
                                                              "image",
                                                              "icon",
                                                              "pictogram",
                                                              "label",
                                                              "button",
                                                              "text button",
                                                              "list item",
                                                              "toolbar",
                                                              "navigation bar",
                                                              "bottom navigation",
                                                              "button bar",
                                                              "text input",
                                                              "input",
                                                              "checkbox",
                                                              "radio button",
                                                              "switch",
                                                              "on/off switch",
                                                              "slider",
                                                              "pager indicator",
                                                              "card",
                                                              "modal",
                                                              "drawer",
                                                              "multi-tab",
                                                              "map view",
                                                              "web view",
                                                              "video",
                                                              "advertisement",
                                                              "background image",
                                                              "date picker",
                                                              "number stepper",
                                                              "chart"});
constexpr std::size_t kCodes = 127;

}  // namespace

std::uint8_t TypeCode(const Element& element) {
  std::string type = AsciiLower(element.type);
  std::ranges::replace(type, '_', ' ');
  std::size_t place = std::ranges::find(kKnownTypes, type) - kKnownTypes.begin();
  if (place == kKnownTypes.size()) place += StableHash(type) % (kCodes - kKnownTypes.size());
  return static_cast<std::uint8_t>(1 + place + (element.has_text() ? 128 : 0));
}

}  // namespace layoutenv
