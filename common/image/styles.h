// The two styles. Each draws a layout's elements over a background that is already there.
#pragma once

#include "common/image/canvas.h"
#include "common/image/render.h"
#include "common/layout/layout.h"

namespace layoutenv::image {

// A box in pixels. One very far off the canvas is brought nearer, where coordinates cannot
// overflow.
Rect InPixels(const Box& box, PixelSize picture);

void DrawBoxes(Canvas& canvas, const Layout& layout, PixelSize picture);
void DrawPoster(Canvas& canvas, const Layout& layout, const Artwork& artwork, PixelSize picture);

}  // namespace layoutenv::image
