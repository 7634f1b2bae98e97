// Reads the text of a shape or a table, and its size.
#pragma once

#include <string>

#include "dataset/formats/pptx/style.h"

namespace layoutenv::formats::pptx {

struct ShapeText {
  std::string text;      // A line for each paragraph. It is empty if there is only white space.
  double font_size = 0;  // In pixels. Of several sizes, it is the one that most of the text has.
};

// Returns the <tbl> of a shape that is a table, or null.
inline Node TableOf(Node shape) { return Child(shape, "graphic", "graphicData", "tbl"); }

// Cuts the text to the length that an element may have.
Result<ShapeText> ReadShapeText(Node shape, const Style& style);

}  // namespace layoutenv::formats::pptx
