// Draws the subject of a generated background, such as a cup or a boat, as a flat illustration.
#pragma once

#include "common/core/random.h"
#include "dataset/generator/palette.h"
#include "dataset/generator/recipe.h"
#include "render/raster.h"

namespace layoutenv::generator {

// Draws within the disc of radius 1 around the origin, which is filled with `base_colour`. Sky,
// land and sea reach out to 3, for the caller to clip.
void DrawMotif(image::RasterCanvas& canvas, Motif motif, const Palette& palette, Colour base_colour,
               Random& random);

}  // namespace layoutenv::generator
