// Draws the background of a generated layout, and gives its saliency, from the recipe in
// Layout::backdrop. Both functions are thread-safe, and fail for a layout without a valid recipe.
#pragma once

#include "common/core/error.h"
#include "engine/layout.h"
#include "engine/saliency_map.h"
#include "render/bitmap.h"

namespace layoutenv {

// The bitmap has the size of the layout's picture at `long_side`, which may be from 64 to 2048.
Result<Bitmap> DrawBackdrop(const Layout& layout, int long_side);

// 0 outside the subject's frame, 0.7 inside it, and up to 1 on the motif. The same on every CPU; it
// takes microseconds and draws nothing.
Result<SaliencyMap> BackdropSaliency(const Layout& layout);

}  // namespace layoutenv
