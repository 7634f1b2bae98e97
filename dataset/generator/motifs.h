// The subjects of backdrops, as flat illustrations.
#pragma once

#include "common/core/random.h"
#include "common/image/raster.h"
#include "dataset/generator/palette.h"
#include "dataset/generator/recipe.h"

namespace layoutenv::generator {

// Draws on a stage of that colour, within the disc of radius 1 around the origin. Sky, land and sea
// reach out to 3, for the caller to clip.
void DrawMotif(image::RasterCanvas& canvas, Motif motif, const Palette& palette, Colour base_colour,
               Random& random);

}  // namespace layoutenv::generator
