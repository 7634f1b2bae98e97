// The subjects of backdrops, as flat illustrations.
#pragma once

#include "common/core/random.h"
#include "common/image/raster.h"
#include "dataset/generator/palette.h"
#include "dataset/generator/recipe.h"

namespace layoutenv::generator {

// Draws within the disc of radius 1 around the origin, which is already filled with `disc`.
void DrawMotif(image::RasterCanvas& canvas, Motif motif, const Palette& palette, Colour disc,
               Random& random);

}  // namespace layoutenv::generator
