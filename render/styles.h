// Declares what the picture styles draw. Each function draws a layout's elements over a
// background that the caller has drawn.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/layout.h"
#include "render/canvas.h"
#include "render/render.h"

namespace layoutenv::image {

// A box in pixels. One very far off the canvas is brought nearer, where coordinates cannot
// overflow.
Rect InPixels(const Box& box, PixelSize picture);

// The ids below `count`, by a key and then by id.
std::vector<std::size_t> IdsBy(std::size_t count, const auto& key) {
  std::vector<std::size_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::sort(ids, {}, [&](std::size_t id) { return std::pair(key(id), id); });
  return ids;
}

void DrawBoxes(Canvas& canvas, const Layout& layout, PixelSize picture);
void DrawOutlines(Canvas& canvas, const Layout& layout, PixelSize picture);
void DrawPoster(Canvas& canvas, const Layout& layout, const Artwork& artwork, PixelSize picture);

}  // namespace layoutenv::image
