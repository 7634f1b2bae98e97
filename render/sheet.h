// Arranges several captioned pictures in one, for contact sheets and for before and after. Any
// thread may call it.
#pragma once

#include <span>
#include <string>

#include "common/core/error.h"
#include "render/bitmap.h"

namespace layoutenv {

struct Tile {
  Bitmap picture;
  std::string caption;  // Plain text, on up to two lines. It is set smaller, or cut, to fit.
};

// The tiles at their own sizes, `columns` to a row, each with its caption below. Before and after
// is a sheet of two columns. Fails without tiles, or beyond the size that DecodePicture reads.
Result<Bitmap> ContactSheet(std::span<const Tile> tiles, int columns);

}  // namespace layoutenv
