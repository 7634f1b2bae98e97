// Marks defects on a picture of their layout. Any thread may call it.
#pragma once

#include <span>

#include "engine/layout.h"
#include "render/bitmap.h"

namespace layoutenv {

// Tints each element that must change red, and outlines in green where it should be. All else
// first fades towards white by the share `fade`.
void MarkDefects(const Layout& layout, std::span<const Defect> defects, double fade,
                 Bitmap& picture);

}  // namespace layoutenv
