// A layout as the environment holds it, as a plain value. ToLayout, in sample.h, makes one from
// what users write.
#pragma once

#include <bitset>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "engine/brief.h"
#include "engine/geometry.h"

namespace layoutenv {

inline constexpr std::size_t kMaxElements = 256;

// A bit for each element, by its id.
using ElementSet = std::bitset<kMaxElements>;

// An element's id is its index. Absent strings are empty. Each member is also listed in
// ForEachAttribute, in sample.h.
struct Element {
  std::string type;
  std::string text;
  Box box;
  double font_size = 0;  // As a fraction of the canvas's height.
  std::string layer_image_path = {};
  std::string look = {};  // The generator's note to the renderer; no score reads it.
  bool locked = false;
  std::string group = {};  // Elements with the same name here move as one.

  // All that a score may know of the text. Observations show it.
  bool has_text() const { return !text.empty() || font_size > 0; }

  bool operator==(const Element&) const = default;
};

struct Layout {
  std::string id;
  double width = 1;  // In pixels.
  double height = 1;
  std::vector<Element> elements;
  std::string image_path = {};
  std::string saliency_image_path = {};
  std::string backdrop = {};  // The generator's recipe for a background and its saliency.
  Brief brief = {};           // The rules that come with it. A ruleset may add to them.

  std::vector<Box> Boxes() const {
    std::vector<Box> boxes;
    boxes.reserve(elements.size());
    for (const Element& element : elements) boxes.push_back(element.box);
    return boxes;
  }

  // The same content in other places. Needs one box an element.
  Layout With(std::span<const Box> boxes) const {
    Layout moved = *this;
    for (std::size_t i = 0; i < elements.size(); ++i) moved.elements[i].box = boxes[i];
    return moved;
  }

  bool operator==(const Layout&) const = default;
};

}  // namespace layoutenv
