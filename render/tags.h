// Places the labels that show elements' ids in the style `boxes`.
#pragma once

#include <span>
#include <vector>

#include "render/bitmap.h"
#include "render/path.h"

namespace layoutenv::image {

// The least height of a tag: digits of 3 × 5 pixels, with one pixel around them.
inline constexpr int kSmallestTag = 7;

// One tag for each box, by id: on whole pixels, inside the picture, and overlapping no other. A tag
// sits at a corner of its box where it can, else at the nearest free place. Tags shrink when they
// would not all fit, and in a picture too small even then, the highest ids get none.
std::vector<Rect> PlaceTags(std::span<const Rect> boxes, PixelSize picture);

}  // namespace layoutenv::image
