// A layout as users write it, in files and requests.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.h"
#include "common/layout/layout.h"

namespace layoutenv {

inline constexpr std::size_t kMaxTypeBytes = 256;
inline constexpr std::size_t kMaxTextBytes = 65536;
// A box that reaches further from the canvas, in canvas sizes, is taken to be in pixels.
inline constexpr double kMaxCoordinate = 10;

// Users name their samples by text or by number; either reads as text.
struct SampleId {
  std::string text;
};

struct SampleElement {
  std::string type;
  std::optional<std::string> text;
  std::array<double, 4> bbox{};     // x1, y1, x2, y2 in canvas fractions.
  std::optional<double> font_size;  // In pixels.
  std::optional<std::string> layer_image_path;

  static void Fields(auto& self, auto& field) {
    field.Required("type", self.type);
    field("text", self.text);
    field.Required("bbox", self.bbox);
    field("font_size", self.font_size);
    field("layer_image_path", self.layer_image_path);
  }
};

// Include common/codec/layout.h to read or write one.
struct Sample {
  std::optional<SampleId> id;
  std::array<double, 2> canvas_size{};
  std::vector<SampleElement> elements;
  std::optional<std::string> image_path;
  std::optional<std::string> saliency_image_path;

  static void Fields(auto& self, auto& field) {
    field("id", self.id);
    field.Required("canvas_size", self.canvas_size);
    field.Required("elements", self.elements);
    field("image_path", self.image_path);
    field("saliency_image_path", self.saliency_image_path);
  }
};

// Checks everything that the rules rely on. The error names the field and its value.
Result<Layout> ToLayout(const Sample& sample);

// Drops the generator's notes. Corners are rounded to doubles, so centres can move by an ulp.
Sample ToSample(const Layout& layout);

}  // namespace layoutenv
