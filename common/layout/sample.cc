#include "common/layout/sample.h"

#include <algorithm>
#include <cmath>

namespace layoutenv {
namespace {

constexpr double kSmallestSide = 1e-9;
constexpr double kLargestCanvas = 1e9;

Result<Box> ToBox(const std::array<double, 4>& corners) {
  const auto [x1, y1, x2, y2] = corners;
  for (const double corner : corners) {
    if (!std::isfinite(corner)) return BadRequest("{} is not a finite number", corner);
    if (std::abs(corner) > kMaxCoordinate) {
      return BadRequest(
          "[{}, {}, {}, {}] looks like pixels; boxes are in fractions of the canvas, so divide x "
          "by its width and y by its height",
          x1, y1, x2, y2);
    }
  }
  const auto inverted = [](char axis, double low, double high) {
    return BadRequest(
        "{0}2 ({2}) must be greater than {0}1 ({1}); a box is [left, top, right, bottom]", axis,
        low, high);
  };
  if (x2 - x1 < kSmallestSide) return inverted('x', x1, x2);
  if (y2 - y1 < kSmallestSide) return inverted('y', y1, y2);
  return Box::FromCorners(x1, y1, x2, y2);
}

Result<> CheckLength(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return {};
  return Fail(ErrorCode::kTooLarge, "{} bytes are more than the limit of {}", text.size(), limit);
}

Result<Element> ToElement(const SampleElement& given, double canvas_height) {
  Element element{given.type, given.text.value_or(""), LE_TRY_IN("bbox", ToBox(given.bbox))};
  LE_TRY_IN("type", CheckLength(element.type, kMaxTypeBytes));
  LE_TRY_IN("text", CheckLength(element.text, kMaxTextBytes));
  const double pixels = given.font_size.value_or(0);
  if (std::isnan(pixels) || pixels < 0 || pixels > kLargestCanvas) {
    return BadField("font_size", "{} must be a size in pixels, from 0 to {}", pixels,
                    kLargestCanvas);
  }
  element.font_size = pixels / canvas_height;
  element.layer_image_path = given.layer_image_path.value_or("");
  return element;
}

std::optional<std::string> UnlessEmpty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace

Result<Layout> ToLayout(const Sample& sample) {
  const auto [width, height] = sample.canvas_size;
  const auto is_side = [](double side) { return side >= kSmallestSide && side <= kLargestCanvas; };
  if (!is_side(width) || !is_side(height)) {
    return BadField("canvas_size", "[{}, {}] must be a width and a height above 0, up to {}", width,
                    height, kLargestCanvas);
  }
  if (sample.elements.empty()) return BadField("elements", "a layout needs at least one element");
  if (sample.elements.size() > kMaxElements) {
    return Fail(ErrorCode::kTooLarge, "elements: {} are more than the limit of {}",
                sample.elements.size(), kMaxElements);
  }
  Layout layout{sample.id.value_or(SampleId{}).text, width, height};
  layout.elements.reserve(sample.elements.size());
  for (const SampleElement& given : sample.elements) {
    layout.elements.push_back(
        LE_TRY_IN(fmt::format("elements[{}]", layout.elements.size()), ToElement(given, height)));
  }
  layout.image_path = sample.image_path.value_or("");
  layout.saliency_image_path = sample.saliency_image_path.value_or("");
  return layout;
}

Sample ToSample(const Layout& layout) {
  Sample sample{{}, {layout.width, layout.height}};
  if (!layout.id.empty()) sample.id = SampleId{layout.id};
  for (const Element& element : layout.elements) {
    const Box& box = element.box;
    sample.elements.push_back(
        {element.type,
         UnlessEmpty(element.text),
         {box.left(), box.top(), box.right(), box.bottom()},
         element.font_size > 0 ? std::optional(element.font_size * layout.height) : std::nullopt,
         UnlessEmpty(element.layer_image_path)});
  }
  sample.image_path = UnlessEmpty(layout.image_path);
  sample.saliency_image_path = UnlessEmpty(layout.saliency_image_path);
  return sample;
}

}  // namespace layoutenv
