// A Sample is a layout as users write it, in files and requests. This file also lists the
// attributes of an element, for all the code that reads, checks, converts or stores them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.h"
#include "engine/layout.h"

namespace layoutenv {

inline constexpr std::size_t kMaxTypeBytes = 256;
inline constexpr std::size_t kMaxTextBytes = 65536;
// A box that reaches further from the canvas, in canvas sizes, is taken to be in pixels.
inline constexpr double kMaxCoordinate = 10;

// Users name their samples and groups by text or by number; either reads as text.
struct SampleId {
  std::string text;
};

struct SampleElement {
  std::string type;
  std::optional<std::string> text;
  std::array<double, 4> bbox{};     // x1, y1, x2, y2 in canvas fractions.
  std::optional<double> font_size;  // In pixels.
  std::optional<std::string> layer_image_path;
  std::optional<bool> locked;
  std::optional<SampleId> group;

  static void Fields(auto& self, auto& field);
};

// Says how an attribute is read from a file, checked and converted.
enum class AttributeKind : std::uint8_t {
  kName,
  kText,
  kPath,
  kCorners,
  kPixels,
  kFlag,
  kInternal
};

// Calls visit(key, kind, member of Element, member of SampleElement) for each attribute. Stores
// keep attributes in this order, so a new one goes last.
void ForEachAttribute(auto&& visit) {
  using enum AttributeKind;
  visit("type", kName, &Element::type, &SampleElement::type);
  visit("text", kText, &Element::text, &SampleElement::text);
  visit("bbox", kCorners, &Element::box, &SampleElement::bbox);
  visit("font_size", kPixels, &Element::font_size, &SampleElement::font_size);
  visit("layer_image_path", kPath, &Element::layer_image_path, &SampleElement::layer_image_path);
  visit("look", kInternal, &Element::look, nullptr);
  visit("locked", kFlag, &Element::locked, &SampleElement::locked);
  visit("group", kName, &Element::group, &SampleElement::group);
}

// The same for the attributes that users write. Those that are not std::optional are required.
void ForEachSampleAttribute(auto&& visit) {
  ForEachAttribute([&](std::string_view key, AttributeKind kind, auto held, auto written) {
    if constexpr (!std::is_null_pointer_v<decltype(written)>) visit(key, kind, held, written);
  });
}

void SampleElement::Fields(auto& self, auto& field) {
  ForEachSampleAttribute([&](std::string_view key, AttributeKind, auto, auto written) {
    if constexpr (requires { (self.*written).has_value(); }) {
      field(key, self.*written);
    } else {
      field.Required(key, self.*written);
    }
  });
}

// Include engine/layout_codec.h to read or write one.
struct Sample {
  std::optional<SampleId> id;
  std::array<double, 2> canvas_size{};
  std::vector<SampleElement> elements;
  std::optional<std::string> image_path;
  std::optional<std::string> saliency_image_path;
  std::optional<Brief> brief;

  static void Fields(auto& self, auto& field) {
    field("id", self.id);
    field.Required("canvas_size", self.canvas_size);
    field.Required("elements", self.elements);
    LE_VISIT(image_path, saliency_image_path, brief);
  }
};

// Checks everything that the rules rely on. The error names the field and its value.
Result<Layout> ToLayout(const Sample& sample);

// Drops the generator's notes. Corners are rounded to doubles, so centres can move by an ulp.
Sample ToSample(const Layout& layout);

}  // namespace layoutenv
