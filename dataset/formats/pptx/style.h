// A placeholder on a slide takes what it does not state from its slide layout, and that from the
// slide master. This file has what is passed down, as plain values.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "dataset/formats/pptx/frame.h"

namespace layoutenv::formats::pptx {

enum class Fill : std::uint8_t { kNone, kColour, kPicture };

struct Style {
  std::optional<Frame> frame;
  Fill fill = Fill::kNone;
  bool has_outline = false;
  // In points, for each level of a list.
  std::array<double, 9> font_sizes = {18, 18, 18, 18, 18, 18, 18, 18, 18};
  double font_scale = 1;  // By which the text was shrunk to fit.

  // Returns this style, overridden by what the shape states.
  Result<Style> With(Node shape) const;
  // The same for the font sizes of a list style, such as <lstStyle> or <titleStyle>.
  Style WithListStyle(Node list) const;
};

// Returns the size in points that an <rPr> or <defRPr> states, or else `inherited`.
double FontSizeOf(Node properties, double inherited);

// A master has at most one placeholder for each of these.
enum class Role : std::uint8_t { kTitle, kBody, kDate, kFooter, kSlideNumber };

// `placeholder` is a shape's <ph>.
Role RoleOf(Node placeholder);

// The styles that a master or a slide layout passes down.
struct InheritedStyles {
  Style plain;  // For shapes that are no placeholders.
  std::map<Role, Style> by_role = {};
  std::map<std::pair<unsigned, Role>, Style> by_index = {};

  // Returns the styles that a master's own shapes begin with.
  static InheritedStyles OfMaster(Node master, const Style& plain);

  // `placeholder` is a shape's <ph>, or null.
  const Style& For(Node placeholder) const;
  // Of several with the same index and role, the first counts.
  void AddByIndex(Node placeholder, const Style& style);
};

}  // namespace layoutenv::formats::pptx
