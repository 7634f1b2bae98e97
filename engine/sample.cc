#include "engine/sample.h"

#include <cmath>
#include <concepts>

namespace layoutenv {
namespace {

constexpr double kSmallestSide = 1e-9;
constexpr double kLargestCanvas = 1e9;

// Each overload of Convert checks what a user wrote for an attribute, and gives what an element
// holds.
Result<Box> Convert(const std::array<double, 4>& corners, AttributeKind, double /*height*/) {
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

Result<std::string> Convert(const std::string& text, AttributeKind kind, double /*height*/) {
  const std::size_t limit = kind == AttributeKind::kName ? kMaxTypeBytes : kMaxTextBytes;
  if (text.size() <= limit || kind == AttributeKind::kPath) return text;
  return Fail(ErrorCode::kTooLarge, "{} bytes are more than the limit of {}", text.size(), limit);
}

Result<double> Convert(std::same_as<double> auto pixels, AttributeKind, double canvas_height) {
  if (pixels >= 0 && pixels <= kLargestCanvas) return pixels / canvas_height;
  return BadRequest("{} must be a size in pixels, from 0 to {}", pixels, kLargestCanvas);
}

Result<bool> Convert(std::same_as<bool> auto flag, AttributeKind, double /*height*/) {
  return flag;
}

Result<std::string> Convert(const SampleId& name, AttributeKind kind, double canvas_height) {
  return Convert(name.text, kind, canvas_height);
}

template <class T>
auto Convert(const std::optional<T>& given, AttributeKind kind, double canvas_height) {
  return Convert(given.value_or(T()), kind, canvas_height);
}

Result<Element> ToElement(const SampleElement& given, double canvas_height) {
  Result<Element> element;
  ForEachSampleAttribute([&](std::string_view key, AttributeKind kind, auto held, auto written) {
    if (!element) return;
    auto value = Convert(given.*written, kind, canvas_height);
    if (value) {
      (*element).*held = *std::move(value);
    } else {
      element = Failure(std::move(value.error()).Within(key));
    }
  });
  return element;
}

// Each overload of Revert does the opposite.
std::array<double, 4> Revert(const Box& box, double /*height*/) {
  return {box.left(), box.top(), box.right(), box.bottom()};
}
std::string Revert(const std::string& text, double /*height*/) { return text; }
bool Revert(std::same_as<bool> auto flag, double /*height*/) { return flag; }
double Revert(std::same_as<double> auto share, double canvas_height) {
  return share * canvas_height;
}

void Assign(auto& written, auto value) { written = std::move(value); }
void Assign(std::optional<SampleId>& written, std::string name) {
  written = SampleId{std::move(name)};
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
  if (sample.brief) {
    LE_TRY(CheckBrief(*sample.brief, layout.elements.size()));
    layout.brief = *sample.brief;
    for (Rule& rule : layout.brief) rule.text.reset();
  }
  return layout;
}

Sample ToSample(const Layout& layout) {
  Sample sample{{}, {layout.width, layout.height}};
  if (!layout.id.empty()) sample.id = SampleId{layout.id};
  for (const Element& element : layout.elements) {
    SampleElement& out = sample.elements.emplace_back();
    ForEachSampleAttribute([&](std::string_view, AttributeKind, auto held, auto written) {
      const auto& value = element.*held;
      if (value != std::decay_t<decltype(value)>())
        Assign(out.*written, Revert(value, layout.height));
    });
  }
  sample.image_path = UnlessEmpty(layout.image_path);
  sample.saliency_image_path = UnlessEmpty(layout.saliency_image_path);
  if (!layout.brief.empty()) sample.brief = layout.brief;
  return sample;
}

}  // namespace layoutenv
