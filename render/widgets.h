// Draws an element that has no layer image in the style `poster`, as the widget that its type
// suggests: a button, a logo, a heading and so on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "render/canvas.h"

namespace layoutenv::image {

// Those before kButton are surfaces, on which others may lie.
enum class Widget : std::uint8_t {
  kUnderlay,
  kImage,
  kToolbar,
  kTabs,
  kListItem,
  kGrid,
  kChart,
  kButton,
  kInput,
  kCheckbox,
  kRadio,
  kSwitch,
  kPager,
  kIcon,
  kLogo,
  kHeading,
  kText,
};

// By the letters of a type's name, in any case. An unknown type is text.
Widget WidgetOf(std::string_view type);

constexpr bool IsSurface(Widget widget) { return widget < Widget::kButton; }

struct Figure {
  Widget widget;
  Rect rect;
  Look look;
  std::string text;                // From CleanText. Grey bars are drawn if it is empty.
  double font_size = 0;            // In pixels.
  std::optional<Colour> rim = {};  // Around the letters.
  bool bare = false;               // Other elements are its content, so only its surface is drawn.
};

void DrawFigure(Canvas& canvas, const Figure& figure);

}  // namespace layoutenv::image
