// Writes a copy of a PowerPoint file in which only the positions and sizes of shapes differ.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"
#include "engine/geometry.h"

namespace layoutenv::formats::pptx {

struct SlideEdit {
  std::string place;        // That of the slide's record.
  std::vector<Box> before;  // Its elements' boxes, as they were read.
  std::vector<Box> after;   // One for each of those.
};

// Parts in which nothing moves are copied byte for byte. It fails if the deck does not have the
// boxes in `before`. It leaves out what a slide cannot express: a change to a shape of the master
// or the slide layout, a new thickness for a hairline, and a new size for a shape that is turned
// by other than a multiple of 90° or that the file has in several versions.
Result<std::string> EditDeck(std::string_view bytes, std::span<const SlideEdit> edits);

}  // namespace layoutenv::formats::pptx
